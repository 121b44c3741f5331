<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { DropdownMenu } from 'bits-ui';
  import { useServices } from '../state/services';
  import MenuItems from './MenuItems.svelte';
  import { ZOOM } from './menus';

  const { editor } = useServices();
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger class="button quiet" aria-label="Zoom">
    {Math.round(editor.status.zoom * 100)}%<ChevronDown size={12} />
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content
      class="menu floating"
      align="start"
      sideOffset={4}
      onCloseAutoFocus={(event) => event.preventDefault()}
    >
      <MenuItems groups={ZOOM} />
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>
