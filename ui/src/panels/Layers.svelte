<!-- Only the rows in view exist, here or on the wire, so the panel costs the same for any number of layers. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { followDrag, leaveField, modifiersOf } from '../input';
  import type { DropPlace, LayerRow as Row, NodeKey } from '../protocol';
  import { useServices } from '../state/services';
  import LayerRow from './LayerRow.svelte';

  const ROW_HEIGHT = 28;
  /** Rows kept ready on each side of the view, as the editor's answer comes a frame after a scroll. */
  const SPARE_ROWS = 12;
  /** How far a row is dragged before that stops being a click, in CSS pixels. */
  const DRAG_SLOP = 4;

  const { editor } = useServices();
  const { total, start, rows } = $derived(editor.layers);
  const firstSelected = $derived(editor.layers.firstSelected);

  let list = $state<HTMLElement>();
  let height = $state(0);
  let scrollTop = $state(0);
  let drop = $state<{ target: NodeKey; place: DropPlace } | null>(null);

  $effect(() => {
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    editor.send({ kind: 'showLayers', start: first, count: Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS });
  });

  $effect(() => {
    if (firstSelected === null) return;
    const top = firstSelected * ROW_HEIGHT;
    untrack(() => {
      if (top < scrollTop || top + ROW_HEIGHT > scrollTop + height) list?.scrollTo(0, top - height / 2);
    });
  });

  function dropAt({ clientX, clientY }: PointerEvent, dragged: Row): typeof drop {
    const area = list?.getBoundingClientRect();
    if (!area || clientX > area.right) return null;
    if (clientY < area.top || clientY > area.bottom) list?.scrollBy(0, Math.sign(clientY - area.top) * ROW_HEIGHT);
    const position = Math.max(0, Math.min((clientY - area.top + scrollTop) / ROW_HEIGHT, total - 0.01));
    const target = rows[Math.floor(position) - start];
    if (!target || target.key === dragged.key) return null;
    const within = position % 1;
    const isInside = target.kind === 'group' && within > 0.25 && (within < 0.75 || target.expanded === true);
    return { target: target.key, place: isInside ? 'inside' : within < 0.5 ? 'above' : 'below' };
  }

  function press(first: PointerEvent, row: Row): void {
    if (first.button !== 0) return;
    leaveField();
    let isDrag = false;
    const move = (event: PointerEvent): void => {
      isDrag ||= Math.abs(event.clientY - first.clientY) > DRAG_SLOP;
      if (isDrag) drop = dropAt(event, row);
    };
    followDrag(first, move, () => {
      if (drop) editor.send({ kind: 'layer', key: row.key, action: { kind: 'drop', ...drop } });
      if (!isDrag)
        editor.send({ kind: 'layer', key: row.key, action: { kind: 'select', modifiers: modifiersOf(first) } });
      drop = null;
    });
  }
</script>

<h2>Layers</h2>
<div
  class="list"
  bind:this={list}
  bind:clientHeight={height}
  onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
>
  {#if total === 0}<p class="muted">What you draw, describe or drop appears here.</p>{/if}
  <div
    role="tree"
    aria-label="Layers"
    aria-multiselectable="true"
    style:height="{total * ROW_HEIGHT}px"
    style:padding-top="{start * ROW_HEIGHT}px"
  >
    {#each rows as row (row.key)}
      <LayerRow {row} drop={drop?.target === row.key ? drop.place : null} onpress={(event) => press(event, row)} />
    {/each}
  </div>
</div>

<style>
  h2 {
    padding: 14px var(--s4) var(--s2);
  }

  .list {
    flex: 1;
    min-height: 0;
    padding: 0 var(--s2);
    overflow: hidden auto;
  }

  p {
    padding: 0 var(--s2);
  }
</style>
