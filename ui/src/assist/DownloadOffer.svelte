<script lang="ts">
  import Progress from '../controls/Progress.svelte';
  import { useServices } from '../state/services';
  import { formatMegabytes } from '../text';

  const { encoders } = useServices();
</script>

{#if encoders.progress !== null}
  <section class="floating row" aria-label="Download">
    <Progress label="Downloading" fraction={encoders.progress} onstop={() => encoders.stop()} />
  </section>
{:else if encoders.isOffered && encoders.missingBytes !== null}
  <section class="floating row" aria-label="Download">
    <div class="grow">
      <h2>Rank icons by their looks too?</h2>
      <p class="muted">One download of {formatMegabytes(encoders.missingBytes)}. Nothing of yours is sent.</p>
    </div>
    <button class="button" onclick={() => encoders.answer(false)}>No, thanks</button>
    <button class="button primary" onclick={() => encoders.answer(true)}>Download</button>
  </section>
{/if}

<style>
  section {
    padding: var(--s2) var(--s2) var(--s2) var(--s3);
  }
</style>
