<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Circle from '@lucide/svelte/icons/circle';
  import Diamond from '@lucide/svelte/icons/diamond';
  import Eye from '@lucide/svelte/icons/eye';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Image from '@lucide/svelte/icons/image';
  import Lock from '@lucide/svelte/icons/lock';
  import LockOpen from '@lucide/svelte/icons/lock-open';
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import Slash from '@lucide/svelte/icons/slash';
  import Spline from '@lucide/svelte/icons/spline';
  import Square from '@lucide/svelte/icons/square';
  import SquareDashed from '@lucide/svelte/icons/square-dashed';
  import Type from '@lucide/svelte/icons/type';
  import TextField from '../controls/TextField.svelte';
  import type { DropPlace, LayerAction, LayerKind, LayerRow } from '../protocol';
  import { useServices } from '../state/services';

  const ICONS: Record<LayerKind, LucideIcon> = {
    group: SquareDashed,
    path: Spline,
    rectangle: Square,
    ellipse: Circle,
    line: Slash,
    text: Type,
    image: Image,
    instance: Diamond,
    guide: ScanEye,
  };

  /** Deeper rows are indented no further, so that their names stay readable. */
  const DEEPEST_INDENT = 8;

  let { row, drop, onpress }: { row: LayerRow; drop: DropPlace | null; onpress(event: PointerEvent): void } = $props();
  const { editor } = useServices();
  const Icon = $derived(ICONS[row.kind]);
  let isRenaming = $state(false);

  function act(action: LayerAction): void {
    editor.send({ kind: 'layer', key: row.key, action });
  }
</script>

{#snippet toggle(label: string, Sign: LucideIcon, isShown: boolean, action: LayerAction)}
  <button class={{ shown: isShown }} aria-label="{label} {row.name}" onclick={() => act(action)}>
    <Sign size={13} />
  </button>
{/snippet}

<div
  class={['layer', drop, { hidden: row.hidden }]}
  style:padding-left="{Math.min(row.depth, DEEPEST_INDENT) * 14}px"
  role="treeitem"
  tabindex="-1"
  aria-label={row.name}
  aria-level={row.depth + 1}
  aria-selected={row.selected}
  aria-expanded={row.expanded}
  onpointerdown={(event) => event.target instanceof Element && !event.target.closest('button, input') && onpress(event)}
  onpointerenter={() => editor.send({ kind: 'hoverLayer', key: row.key })}
  onpointerleave={() => editor.send({ kind: 'hoverLayer', key: null })}
>
  <span class="disclosure">
    {#if row.expanded !== null}
      {@render toggle(row.expanded ? 'Collapse' : 'Expand', row.expanded ? ChevronDown : ChevronRight, true, {
        kind: 'expand',
        expanded: !row.expanded,
      })}
    {/if}
  </span>
  <span class="kind"><Icon size={13} /></span>
  {#if isRenaming}
    <TextField
      aria-label="Layer name"
      value={row.name}
      oncommit={(name) => act({ kind: 'rename', name })}
      onleave={() => (isRenaming = false)}
      {@attach (input: HTMLInputElement) => input.focus()}
    />
  {:else}
    <span class="clipped grow" role="presentation" ondblclick={() => (isRenaming = true)}>{row.name}</span>
    {@render toggle(row.locked ? 'Unlock' : 'Lock', row.locked ? Lock : LockOpen, row.locked, {
      kind: 'lock',
      locked: !row.locked,
    })}
    {@render toggle(row.hidden ? 'Show' : 'Hide', row.hidden ? EyeOff : Eye, row.hidden, {
      kind: 'hide',
      hidden: !row.hidden,
    })}
    <span class={['swatch', { painted: row.swatch }]} style:background={row.swatch}></span>
  {/if}
</div>

<style>
  .layer {
    display: flex;
    align-items: center;
    height: var(--control);
    border-radius: var(--radius);
    outline: none;
  }

  .layer:hover {
    background: var(--field);
  }

  .layer[aria-selected='true'] {
    background: var(--accent-soft);
  }

  /* A run of selected rows reads as one block. */
  :global([aria-selected='true']) + .layer[aria-selected='true'] {
    border-start-start-radius: 0;
    border-start-end-radius: 0;
  }

  .layer[aria-selected='true']:has(+ :global([aria-selected='true'])) {
    border-end-start-radius: 0;
    border-end-end-radius: 0;
  }

  .above {
    border-radius: 0;
    box-shadow: inset 0 2px var(--accent);
  }

  .below {
    border-radius: 0;
    box-shadow: inset 0 -2px var(--accent);
  }

  .inside,
  .layer :global(input) {
    box-shadow: inset 0 0 0 1px var(--accent);
  }

  .layer :global(input) {
    flex: 1;
    height: 24px;
    margin: 0 2px 0 calc(-1 * var(--s1));
    padding: 0 var(--s1);
    border-radius: var(--s1);
    background: var(--panel);
  }

  .disclosure,
  .kind,
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 20px;
    height: 20px;
    border-radius: var(--s1);
    color: var(--muted);
  }

  .kind {
    margin: 0 var(--s1) 0 -2px;
  }

  [aria-selected='true'] .kind {
    color: var(--accent-text);
  }

  .hidden :is(.kind, .clipped, .swatch) {
    opacity: 0.45;
  }

  button:hover {
    color: var(--text);
  }

  .layer:not(:hover) button:not(.shown, :focus-visible) {
    opacity: 0;
  }

  .swatch {
    flex: none;
    width: 10px;
    height: 10px;
    margin: 0 var(--s2) 0 var(--s1);
    border-radius: 50%;
  }

  .painted {
    box-shadow: 0 0 0 1px rgb(128 128 128 / 0.4);
  }
</style>
