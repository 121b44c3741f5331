<script lang="ts">
  import { useServices } from '../state/services';
  import DocumentSections from './DocumentSections.svelte';
  import ExportSection from './ExportSection.svelte';
  import SelectionSections from './SelectionSections.svelte';

  const { editor } = useServices();
</script>

<div class="grow">
  {#if editor.selection.count > 0}<SelectionSections />{:else}<DocumentSections />{/if}
  <ExportSection />
</div>

<style>
  div {
    overflow-y: auto;
  }
</style>
