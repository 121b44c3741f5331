<!-- The prompt bar under the canvas, which follows the selection, and what it opens above itself. -->
<script lang="ts">
  import Magnet from '@lucide/svelte/icons/magnet';
  import Progress from '../controls/Progress.svelte';
  import { useServices } from '../state/services';
  import DescribeBar from './DescribeBar.svelte';
  import DownloadOffer from './DownloadOffer.svelte';
  import TracePanel from './TracePanel.svelte';
  import Tray from './Tray.svelte';
  import VectorizeBar from './VectorizeBar.svelte';

  const { editor, generator, tracer } = useServices();

  /** The requests for the prompt that have been met. A newer one shows it even over a selected guide. */
  let metRequests = $state(0);
  let isDescribing = $state(false);
  let isAdjusting = $state(false);
  const wantsPrompt = $derived(isDescribing || generator.isOpen || generator.focusRequests > metRequests);
  const guide = $derived(wantsPrompt || tracer.progress ? null : editor.selection.guide);
  const canFit = $derived(!wantsPrompt && !tracer.progress && !guide && editor.status.enabled.includes('fitToGuide'));
  const hint = $derived.by(() => {
    if (generator.candidates.length > 0) return 'Point or use ↑ ↓ to preview · Enter to place · Esc to cancel';
    return guide && tracer.isActive ? 'Enter to apply · Esc to cancel' : editor.status.hint;
  });
</script>

<div class="dock">
  <DownloadOffer />
  {#if generator.isOpen}<Tray />{/if}
  {#if guide && isAdjusting}<TracePanel {guide} />{/if}
  <div class="bar floating row">
    {#if tracer.progress && !wantsPrompt}
      <Progress {...tracer.progress} onstop={() => tracer.cancel()} />
    {:else if guide}
      {#key guide.key}<VectorizeBar {guide} bind:isAdjusting />{/key}
    {:else}
      <DescribeBar bind:hasFocus={isDescribing} bind:metRequests />
      {#if canFit}
        <button
          class="button"
          title="Settle the selected paths onto the picture"
          onclick={() => editor.run('fitToGuide')}
        >
          <Magnet size={14} />Fit to guide
        </button>
      {/if}
    {/if}
  </div>
</div>
<p class="muted clipped">{hint}</p>

<style>
  .dock {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
    width: min(100%, 680px);
  }

  .bar {
    height: 44px;
    padding: 0 var(--s2) 0 var(--s3);
  }

  .bar:has(:global(form input:focus)) {
    box-shadow:
      0 0 0 1.5px var(--accent),
      var(--shadow);
  }

  p {
    max-width: 100%;
    height: 16px;
    padding: 0 var(--s2);
    border-radius: var(--s2);
    background: var(--backdrop);
    font-size: 11px;
  }
</style>
