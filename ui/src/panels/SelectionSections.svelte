<script lang="ts">
  import Blend from '@lucide/svelte/icons/blend';
  import Equal from '@lucide/svelte/icons/equal';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import NumberField from '../controls/NumberField.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import type { Cap, Join, Property } from '../protocol';
  import { useServices } from '../state/services';
  import PaintSection from './PaintSection.svelte';
  import Section from './Section.svelte';

  const CAPS: [Cap, string][] = [
    ['butt', 'Flat'],
    ['round', 'Round'],
    ['square', 'Square'],
  ];
  const JOINS: [Join, string][] = [
    ['miter', 'Sharp'],
    ['round', 'Round'],
    ['bevel', 'Bevel'],
  ];

  /** On a page up to this wide, lengths step by fractions of a unit. */
  const ICON_PAGE = 64;

  const { editor } = useServices();
  const { name, bounds, opacity, fill, stroke, strokeWidth, cap, join, credits } = $derived(editor.selection);
  const step = $derived(editor.document.pageWidth <= ICON_PAGE ? 0.25 : 1);

  function setter(
    kind: Extract<Property, { value: number }>['kind'],
    scale = 1,
  ): (value: number, live: boolean) => void {
    return (value, live) => editor.set({ kind, value: value * scale }, live);
  }
</script>

<Section title={name}>
  {#if bounds}
    <div class="pair">
      <NumberField label="X" sign="X" {step} value={bounds.x} onchange={setter('x')} />
      <NumberField label="Y" sign="Y" {step} value={bounds.y} onchange={setter('y')} />
      <NumberField label="Width" sign="W" {step} min={0.01} value={bounds.width} onchange={setter('width')} />
      <NumberField label="Height" sign="H" {step} min={0.01} value={bounds.height} onchange={setter('height')} />
      <NumberField label="Rotation" sign={RotateCcw} unit="°" value={bounds.rotation} onchange={setter('rotation')} />
      <NumberField
        label="Opacity"
        sign={Blend}
        unit="%"
        min={0}
        max={100}
        value={opacity === null ? null : opacity * 100}
        onchange={setter('opacity', 0.01)}
      />
    </div>
  {:else}
    <p class="muted">Hidden or empty</p>
  {/if}
</Section>

{#if fill}<PaintSection kind="fill" title="Fill" paint={fill} />{/if}

{#if stroke}
  <PaintSection kind="stroke" title="Stroke" paint={stroke}>
    <div class="setting">
      <span class="muted">Width</span>
      <NumberField
        label="Stroke width"
        sign={Equal}
        {step}
        min={0}
        value={strokeWidth}
        onchange={setter('strokeWidth')}
      />
      <span class="muted">Ends</span>
      <Segmented
        label="Stroke ends"
        options={CAPS}
        value={cap}
        onchange={(value) => editor.set({ kind: 'cap', value })}
      />
      <span class="muted">Corners</span>
      <Segmented
        label="Stroke corners"
        options={JOINS}
        value={join}
        onchange={(value) => editor.set({ kind: 'join', value })}
      />
    </div>
  </PaintSection>
{/if}

{#if credits.length > 0}
  <Section title="From the icon library">
    {#each credits as credit (credit)}
      <p class="row"><span class="clipped grow">{credit.set}</span><span class="muted">{credit.license}</span></p>
    {/each}
  </Section>
{/if}

<style>
  .setting {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: var(--s2);
  }
</style>
