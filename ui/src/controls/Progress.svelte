<!-- A running job, and the button that stops it. -->
<script lang="ts">
  let { label, fraction, onstop }: { label: string; fraction: number; onstop(): void } = $props();
</script>

<div class="row grow">
  <span>{label}</span>
  <div class="track grow" role="progressbar" aria-label={label} aria-valuenow={Math.round(fraction * 100)}>
    <div style:width="{fraction * 100}%"></div>
  </div>
  <button class="button" type="button" onclick={onstop}>Stop</button>
</div>

<style>
  .track {
    overflow: hidden;
    border-radius: 2px;
    background: var(--hover);
  }

  .track div {
    height: 4px;
    background: var(--accent);
  }
</style>
