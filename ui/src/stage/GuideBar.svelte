<!-- Shown for as long as the document contains a guide: its three views. -->
<script lang="ts">
  import ChevronsLeftRight from '@lucide/svelte/icons/chevrons-left-right';
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import Segmented from '../controls/Segmented.svelte';
  import { clamp, followDrag } from '../input';
  import type { GuideView } from '../protocol';
  import { useServices } from '../state/services';

  const VIEWS: [GuideView['kind'], string][] = [
    ['under', 'Under'],
    ['split', 'Split'],
    ['difference', 'Difference'],
  ];

  const { editor } = useServices();
  let kind = $state<GuideView['kind']>('under');
  let opacity = $state(0.35);
  let position = $state(0.5);

  $effect(() =>
    editor.setGuideView(kind === 'under' ? { kind, opacity } : kind === 'split' ? { kind, position } : { kind }),
  );

  function wipe(start: PointerEvent): void {
    const { left, width } = editor.canvas.getBoundingClientRect();
    const move = (event: PointerEvent): void => void (position = clamp((event.clientX - left) / width, 0, 1));
    followDrag(start, move, move);
  }
</script>

{#if kind === 'split'}
  <div class="wipe floating" role="presentation" style:left="{position * 100}%" onpointerdown={wipe}>
    <ChevronsLeftRight size={14} />
  </div>
{/if}

<section class="floating" aria-label="Guide">
  <div class="row">
    <ScanEye size={14} />
    <h2>Guide</h2>
    {#if kind === 'under'}
      <input class="grow" type="range" aria-label="Guide opacity" max="1" step="0.05" bind:value={opacity} />
    {:else if kind === 'split'}
      <input class="grow" type="range" aria-label="Split position" max="1" step="0.005" bind:value={position} />
    {:else}
      <span class="muted grow">Mismatches glow</span>
    {/if}
  </div>
  <Segmented label="Guide view" options={VIEWS} value={kind} onchange={(value) => (kind = value)} />
</section>

<style>
  section {
    position: absolute;
    top: var(--s3);
    right: var(--s3);
    display: grid;
    gap: var(--s2);
    width: 204px;
    padding: var(--s2);
  }

  @media (max-width: 1280px) {
    section {
      top: 64px;
    }
  }

  .row {
    height: 20px;
    padding: 0 var(--s1);
  }

  input {
    width: 0;
  }

  span {
    text-align: right;
  }

  .wipe {
    position: absolute;
    top: 42%;
    display: grid;
    place-items: center;
    width: var(--control);
    height: var(--control);
    margin-left: -14px;
    border-radius: 50%;
    cursor: ew-resize;
  }
</style>
