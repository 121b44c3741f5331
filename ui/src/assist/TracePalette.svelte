<!-- A trace's colours. Each can be repainted, or removed so that the nearest takes its place. -->
<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { Popover } from 'bits-ui';
  import { colord } from 'colord';
  import ColorPicker from '../controls/ColorPicker.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import type { GuideInfo, Swatch } from '../protocol';
  import { useServices } from '../state/services';

  let { guide }: { guide: GuideInfo } = $props();
  const { tracer } = useServices();
  const swatches = $derived(tracer.swatches(guide));

  const hex = ([r, g, b]: Swatch['paint']): string => colord({ r, g, b }).toHex();

  function repaint(own: Swatch, color: string): void {
    const { r, g, b } = colord(color).toRgb();
    const palette = swatches.map((swatch): Swatch => (swatch === own ? { ...own, paint: [r, g, b] } : swatch));
    tracer.adjust(guide, { palette });
  }

  function remove(own: Swatch): void {
    tracer.adjust(guide, { palette: swatches.filter((swatch) => swatch !== own) });
  }
</script>

{#if swatches.length > 0}
  <div class="palette row" role="group" aria-label="Palette">
    <span class="muted">Palette</span>
    <div class="swatches grow">
      {#each swatches as swatch (hex(swatch.found))}
        {const color = $derived(hex(swatch.paint))}
        <Popover.Root>
          <Popover.Trigger aria-label="Change {color}"><span style:background={color}></span></Popover.Trigger>
          <Popover.Portal>
            <Popover.Content
              class="floating"
              onCloseAutoFocus={(event) => event.preventDefault()}
              side="top"
              sideOffset={8}
              collisionPadding={8}
              style="z-index: 10"
            >
              <ColorPicker {color} onchange={(color) => repaint(swatch, color)} />
              <button class="button remove" disabled={swatches.length < 2} onclick={() => remove(swatch)}>
                Merge into the nearest
              </button>
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
      {/each}
    </div>
    {#if tracer.options.palette.length > 0}
      <IconButton icon={RotateCcw} label="Reset the palette" onclick={() => tracer.adjust(guide, { palette: [] })} />
    {/if}
  </div>
{/if}

<style>
  .palette {
    flex-basis: 100%;
    min-height: var(--control);
  }

  .swatches {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1);
  }

  .swatches span {
    display: block;
    width: 20px;
    height: 20px;
    border-radius: var(--s1);
    box-shadow: inset 0 0 0 1px var(--line);
  }

  .remove {
    width: calc(100% - 2 * var(--s3));
    margin: 0 var(--s3) var(--s3);
  }
</style>
