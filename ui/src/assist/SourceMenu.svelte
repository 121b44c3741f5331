<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { DropdownMenu } from 'bits-ui';
  import type { Source } from '../protocol';
  import Menu from '../shell/Menu.svelte';

  const SOURCES: Record<Source, [brief: string, full: string]> = {
    auto: ['All', 'The library, and new icons that look as good'],
    library: ['Library', 'Only the library’s openly licensed icons'],
    duet: ['New', 'Only new icons, drawn on this machine'],
  };

  let { value, onchange }: { value: Source; onchange(value: Source): void } = $props();
</script>

<Menu label="Where icons come from">
  {#snippet face()}<Sparkles size={16} color="var(--accent-text)" />{SOURCES[value][0]}{/snippet}
  <DropdownMenu.RadioGroup {value} onValueChange={(source) => onchange(source as Source)}>
    {#each Object.entries(SOURCES) as [source, [, full]] (source)}
      <DropdownMenu.RadioItem value={source}>
        <span>{full}</span>
        {#if source === value}<Check size={14} />{/if}
      </DropdownMenu.RadioItem>
    {/each}
  </DropdownMenu.RadioGroup>
</Menu>
