<!-- A drawing that is being made: its guide as that is painted, then its paths over it. -->
<script lang="ts">
  import { imageOf, pixelsOf } from '../painting';
  import type { Sketch } from '../state/generator.svelte';
  import Card from './Card.svelte';

  let { sketch }: { sketch: Sketch | null } = $props();
  let canvas = $state<HTMLCanvasElement>();

  const hasPaths = $derived(/<(path|circle|ellipse|rect|polygon) /.test(sketch?.svg ?? ''));

  $effect(() => {
    if (!canvas || !sketch) return;
    const { width, height, rgba } = pixelsOf(sketch.painting);
    Object.assign(canvas, { width, height });
    canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
  });
</script>

<div role="img" aria-label="A new icon, being drawn">
  <Card name={hasPaths ? 'Drawing…' : sketch ? 'Painting…' : 'Starting…'} origin="New">
    <canvas bind:this={canvas} class={{ faint: hasPaths }}></canvas>
    {#if sketch && hasPaths}<img src={imageOf(sketch.svg)} alt="" />{/if}
  </Card>
</div>

<style>
  canvas,
  img {
    grid-area: 1 / 1;
    position: relative;
    width: 48px;
    height: 48px;
  }

  canvas {
    opacity: 0.7;
  }

  .faint {
    opacity: 0.25;
  }
</style>
