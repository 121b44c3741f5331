<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import Circle from '@lucide/svelte/icons/circle';
  import Hand from '@lucide/svelte/icons/hand';
  import ImagePlus from '@lucide/svelte/icons/image-plus';
  import MousePointer from '@lucide/svelte/icons/mouse-pointer-2';
  import PenTool from '@lucide/svelte/icons/pen-tool';
  import Redo from '@lucide/svelte/icons/redo-2';
  import SplinePointer from '@lucide/svelte/icons/spline-pointer';
  import Square from '@lucide/svelte/icons/square';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { type ActionId, actionOf } from '../actions';
  import IconButton from '../controls/IconButton.svelte';
  import type { Tool } from '../protocol';
  import { useServices } from '../state/services';

  const TOOLS: [Tool, LucideIcon][] = [
    ['select', MousePointer],
    ['nodes', SplinePointer],
    ['rectangle', Square],
    ['ellipse', Circle],
    ['pen', PenTool],
    ['hand', Hand],
  ];

  const services = useServices();
</script>

{#snippet button(id: ActionId, icon: LucideIcon, pressed?: boolean)}
  {const { label, shortcut, enabled, run } = $derived(actionOf(id, services))}
  <IconButton large {icon} {label} {shortcut} {pressed} disabled={!enabled} onclick={run} />
{/snippet}

<div class="floating" role="toolbar" aria-label="Tools">
  {#each TOOLS as [tool, icon] (tool)}
    {@render button(`${tool}Tool`, icon, services.editor.status.tool === tool)}
  {/each}
  <hr />
  {@render button('vectorize', ImagePlus)}
  <hr />
  {@render button('undo', Undo)}
  {@render button('redo', Redo)}
</div>

<style>
  div {
    display: flex;
    gap: 2px;
    padding: var(--s1);
  }

  hr {
    margin: 6px 2px;
    border: 0;
    border-left: 1px solid var(--line);
  }
</style>
