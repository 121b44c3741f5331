<!-- A button that opens a menu. When that closes, the keyboard goes back to the canvas and not to the button. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { DropdownMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';

  let { label, face, children }: { label: string; face: Snippet; children: Snippet } = $props();
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger class="button quiet" aria-label={label}>
    {@render face()}<ChevronDown size={12} />
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content
      class="menu floating"
      align="start"
      sideOffset={4}
      onCloseAutoFocus={(event) => event.preventDefault()}
    >
      {@render children()}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>
