<!-- The inspector while nothing is selected. -->
<script lang="ts">
  import NumberField from '../controls/NumberField.svelte';
  import { useServices } from '../state/services';
  import Section from './Section.svelte';

  const { editor } = useServices();
  const { pageWidth, pageHeight, creditedSets, guides } = $derived(editor.document);
</script>

<Section title="Page">
  <div class="pair">
    <NumberField
      label="Page width"
      sign="W"
      min={1}
      value={pageWidth}
      onchange={(value, live) => editor.set({ kind: 'pageWidth', value }, live)}
    />
    <NumberField
      label="Page height"
      sign="H"
      min={1}
      value={pageHeight}
      onchange={(value, live) => editor.set({ kind: 'pageHeight', value }, live)}
    />
  </div>
</Section>

{#if guides.length > 0}
  <Section title={guides.length === 1 ? 'Contains a guide' : `Contains ${guides.length} guides`}>
    <p class="muted">
      A guide’s pixels are saved in the SVG, and left out of exports. Delete its layer to remove them.
    </p>
  </Section>
{/if}

{#if creditedSets.length > 0}
  <Section title="From the icon library">
    <p>{creditedSets.join(', ')}</p>
    <p class="muted">Their licences are written beside each save and export.</p>
  </Section>
{/if}
