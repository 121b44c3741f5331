<script lang="ts">
  import { useServices } from '../state/services';
  import Menu from './Menu.svelte';
  import MenuItems from './MenuItems.svelte';
  import { ZOOM } from './menus';

  const { editor } = useServices();
</script>

<Menu label="Zoom">
  {#snippet face()}{Math.round(editor.status.zoom * 100)}%{/snippet}
  <MenuItems groups={ZOOM} />
</Menu>
