<script lang="ts">
  import ScanEye from '@lucide/svelte/icons/scan-eye';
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

  let { guide }: { guide: GuideInfo } = $props();
  const { tracer } = useServices();
</script>

<span class="row extra"><ScanEye size={16} color="var(--accent-text)" /><span class="muted">Colours</span></span>
<div>
  <Segmented label="Colours" options={COLORS} value={tracer.colors} onchange={(colors) => (tracer.colors = colors)} />
</div>
<label class="row grow">
  <input type="checkbox" bind:checked={tracer.removeBackground} /><span class="clipped">Remove background</span>
</label>
<button class="button primary" onclick={() => tracer.trace(guide)}>Vectorize</button>

<style>
  label {
    margin-left: var(--s1);
  }

  @media (max-width: 1040px) {
    .extra {
      display: none;
    }
  }
</style>
