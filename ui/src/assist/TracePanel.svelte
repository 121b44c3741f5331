<!-- The tracer's further choices, above its bar. Each change is previewed in place. -->
<script lang="ts">
  import Segmented from '../controls/Segmented.svelte';
  import type { GuideInfo, Lines } from '../protocol';
  import { useServices } from '../state/services';
  import TracePalette from './TracePalette.svelte';

  const LINES: [Lines, string][] = [
    ['auto', 'Auto'],
    ['strokes', 'Strokes'],
    ['fills', 'Fills'],
  ];

  let { guide }: { guide: GuideInfo } = $props();
  const { tracer } = useServices();
  const { detail, lines, cutOut } = $derived(tracer.options);
</script>

<section
  class="floating"
  aria-label="Tracing options"
  aria-busy={tracer.isUpdating}
  data-previewed={tracer.previewed !== null}
>
  <label class="row grow">
    <span class="muted">Detail</span>
    <input
      class="grow"
      type="range"
      aria-label="Detail"
      min="-1"
      max="1"
      step="0.25"
      value={detail}
      oninput={({ currentTarget }) => tracer.adjust(guide, { detail: currentTarget.valueAsNumber })}
    />
  </label>
  <div class="row">
    <span class="muted">Lines</span>
    <Segmented
      label="Lines"
      options={LINES}
      value={cutOut ? 'fills' : lines}
      onchange={(lines) => tracer.adjust(guide, { lines, cutOut: cutOut && lines === 'fills' })}
    />
  </div>
  <label class="row" title="Shapes meet edge to edge, with no overlaps, for a cutting machine">
    <input type="checkbox" checked={cutOut} onchange={() => tracer.adjust(guide, { cutOut: !cutOut })} />
    Cut out
  </label>
  <TracePalette {guide} />
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2) var(--s4);
    padding: var(--s2) var(--s3);
  }

  input[type='range'] {
    width: 0;
    min-width: 64px;
  }
</style>
