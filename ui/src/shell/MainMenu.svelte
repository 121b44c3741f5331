<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { DropdownMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import logo from '../../../assets/icon.svg';
  import type { Appearance } from '../state/preferences.svelte';
  import { useServices } from '../state/services';
  import Menu from './Menu.svelte';
  import MenuItems from './MenuItems.svelte';
  import { ARRANGE, EDIT, FILE } from './menus';

  const { encoders, preferences } = useServices();
  const APPEARANCES: [Appearance, string][] = [
    ['system', 'Same as the system'],
    ['light', 'Light'],
    ['dark', 'Dark'],
  ];
</script>

{#snippet submenu(label: string, items: Snippet)}
  <DropdownMenu.Sub>
    <DropdownMenu.SubTrigger><span>{label}</span><ChevronRight size={14} /></DropdownMenu.SubTrigger>
    <DropdownMenu.SubContent class="menu floating" align="start" alignOffset={-4} sideOffset={4}>
      {@render items()}
    </DropdownMenu.SubContent>
  </DropdownMenu.Sub>
{/snippet}

{#snippet edit()}<MenuItems groups={EDIT} />{/snippet}
{#snippet arrange()}<MenuItems groups={ARRANGE} />{/snippet}
{#snippet appearance()}
  <DropdownMenu.RadioGroup bind:value={preferences.appearance}>
    {#each APPEARANCES as [value, label] (value)}
      <DropdownMenu.RadioItem {value}>
        <span>{label}</span>
        {#if preferences.appearance === value}<Check size={14} />{/if}
      </DropdownMenu.RadioItem>
    {/each}
  </DropdownMenu.RadioGroup>
{/snippet}

<Menu label="Main menu">
  {#snippet face()}<img src={logo} width="20" height="20" alt="" />{/snippet}
  <MenuItems groups={FILE} />
  <DropdownMenu.Separator data-separator />
  {@render submenu('Edit', edit)}
  {@render submenu('Arrange', arrange)}
  {@render submenu('Appearance', appearance)}
  {#if encoders.missingBytes !== null && encoders.progress === null}
    <DropdownMenu.Separator data-separator />
    <DropdownMenu.Item onSelect={() => (encoders.isOffered = true)}>Rank icons by their looks…</DropdownMenu.Item>
  {/if}
</Menu>
