<script lang="ts">
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import { onDestroy } from 'svelte';
  import Segmented from '../controls/Segmented.svelte';
  import type { GuideInfo } from '../protocol';
  import { useServices } from '../state/services';

  const COLORS: [number | null, string][] = [
    [null, 'Auto'],
    [2, '2'],
    [4, '4'],
    [8, '8'],
    [16, '16'],
  ];

  let { guide, isAdjusting = $bindable() }: { guide: GuideInfo; isAdjusting: boolean } = $props();
  const { tracer } = useServices();
  const { colors, removeBackground } = $derived(tracer.options);

  onDestroy(() => tracer.dropPreview());
</script>

<span class="row extra"><ScanEye size={16} color="var(--accent-text)" /><span class="muted">Colours</span></span>
<div>
  <Segmented label="Colours" options={COLORS} value={colors} onchange={(colors) => tracer.adjust(guide, { colors })} />
</div>
<label class="row grow">
  <input
    type="checkbox"
    checked={removeBackground}
    onchange={() => tracer.adjust(guide, { removeBackground: !removeBackground })}
  />
  <span class="clipped">Remove background</span>
</label>
<button class="button quiet" aria-expanded={isAdjusting} onclick={() => (isAdjusting = !isAdjusting)}>
  <SlidersHorizontal size={14} />Adjust
</button>
<button class="button primary" onclick={() => tracer.trace(guide)}>{tracer.isActive ? 'Apply' : 'Vectorize'}</button>

<style>
  label {
    margin-left: var(--s1);
  }

  .primary {
    min-width: 80px;
  }

  @media (max-width: 1040px) {
    .extra {
      display: none;
    }
  }
</style>
