<script lang="ts">
  let { cause }: { cause: string } = $props();
</script>

<main role="alert">
  <h1>Inkloom can’t start</h1>
  <p>It draws with WebGL 2, so it needs a working graphics driver.</p>
  <p class="muted">{cause}</p>
</main>

<style>
  main {
    display: grid;
    place-content: center;
    gap: var(--s2);
    height: 100%;
    padding: var(--s6);
  }
</style>
