<script lang="ts">
  import NumberField from '../controls/NumberField.svelte';
  import { useServices } from '../state/services';
  import Section from './Section.svelte';

  const MAX_WIDTH = 16384;
  const { files } = useServices();
</script>

<Section title="Export page">
  <div class="pair">
    <NumberField
      label="Width of the PNG"
      sign="W"
      unit=" px"
      min={1}
      max={MAX_WIDTH}
      value={files.exportWidth}
      onchange={(width) => (files.exportWidth = Math.round(width))}
    />
    <button class="button" onclick={() => files.exportPng()}>Export PNG</button>
  </div>
</Section>
