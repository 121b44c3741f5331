<!-- A number that can be typed, stepped with the arrow keys, or scrubbed by dragging its sign. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import { clamp, followDrag, leaveField } from '../input';
  import { formatNumber, parseNumber } from '../text';
  import TextField from './TextField.svelte';

  /** How far the pointer goes for one step of a scrub, in CSS pixels. */
  const SCRUB_PIXELS = 4;

  interface Props {
    label: string;
    sign?: string | LucideIcon;
    /** `null` where the selected layers differ. */
    value: number | null;
    unit?: string;
    step?: number;
    min?: number;
    max?: number;
    onchange(value: number, live: boolean): void;
  }

  let { label, sign: Sign, value, unit = '', step = 1, min = -Infinity, max = Infinity, onchange }: Props = $props();

  function change(to: number | null, live = false): void {
    if (to !== null) onchange(clamp(to, min, max), live);
  }

  function stepped(from: number, steps: number, event: KeyboardEvent | PointerEvent): number {
    return from + steps * step * (event.shiftKey ? 10 : 1);
  }

  function press(event: KeyboardEvent): void {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (steps === undefined || value === null) return;
    event.preventDefault();
    change(stepped(value, steps, event));
  }

  function scrub(start: PointerEvent): void {
    const from = value;
    let to: number | null = null;
    if (from === null) return;
    leaveField();
    const move = (event: PointerEvent): void => {
      to = stepped(from, Math.round((event.clientX - start.clientX) / SCRUB_PIXELS), event);
      change(to, true);
    };
    followDrag(start, move, () => change(to));
  }
</script>

<div class={['field', { bare: !Sign }]} title={label}>
  {#if Sign}
    <span role="presentation" onpointerdown={scrub}>
      {#if typeof Sign === 'string'}{Sign}{:else}<Sign size={13} />{/if}
    </span>
  {/if}
  <TextField
    aria-label={label}
    value={value === null ? '' : formatNumber(value) + unit}
    placeholder="Mixed"
    oncommit={(text) => change(parseNumber(text))}
    onkeydown={press}
  />
</div>

<style>
  .bare {
    padding-left: var(--s2);
  }

  span {
    display: grid;
    place-items: center;
    width: var(--control);
    height: 100%;
    color: var(--muted);
    cursor: ew-resize;
  }
</style>
