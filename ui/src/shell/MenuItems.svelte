<!-- Groups of actions in a menu, with a line between groups. -->
<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import { type ActionId, actionOf } from '../actions';
  import { useServices } from '../state/services';

  let { groups }: { groups: ActionId[][] } = $props();
  const services = useServices();
</script>

{#each groups as group, index (group)}
  {#if index > 0}<DropdownMenu.Separator data-separator />{/if}
  {#each group as id (id)}
    {const action = $derived(actionOf(id, services))}
    <DropdownMenu.Item disabled={!action.enabled} onSelect={action.run}>
      <span>{action.label}</span><kbd>{action.shortcut}</kbd>
    </DropdownMenu.Item>
  {/each}
{/each}
