<!-- The selection's fill or stroke. -->
<script lang="ts">
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import { Popover } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import ColorPicker from '../controls/ColorPicker.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import NumberField from '../controls/NumberField.svelte';
  import TextField from '../controls/TextField.svelte';
  import type { PaintState } from '../protocol';
  import { useServices } from '../state/services';
  import Section from './Section.svelte';

  const FIRST_COLORS = { fill: '#d9d9d9', stroke: '#000000' };
  const NAMES = { none: '', color: '', gradient: 'Gradient', pattern: 'Pattern', mixed: 'Mixed' };

  let {
    kind,
    title,
    paint,
    children,
  }: { kind: 'fill' | 'stroke'; title: string; paint: PaintState; children?: Snippet } = $props();
  const { editor } = useServices();
  const color = $derived(paint.kind === 'color' ? paint.color : null);

  function set(value: string | null, live = false): void {
    editor.set({ kind, value }, live);
  }

  /** Any CSS colour will do, and hex digits need no `#`. */
  function type(text: string): void {
    if (text.trim()) set(text.trim().replace(/^(?=([\da-f]{3}){1,2}$)/i, '#'));
  }
</script>

<Section {title}>
  {#snippet action()}
    {#if paint.kind === 'none'}
      <IconButton icon={Plus} label="Add {kind}" onclick={() => set(FIRST_COLORS[kind])} />
    {:else}
      <IconButton icon={Minus} label="Remove {kind}" onclick={() => set(null)} />
    {/if}
  {/snippet}
  {#if paint.kind !== 'none'}
    <div class="paint">
      <div class="field">
        <Popover.Root>
          <Popover.Trigger aria-label="Pick {kind} colour"><span style:background={color}></span></Popover.Trigger>
          <Popover.Portal>
            <Popover.Content
              class="floating"
              onCloseAutoFocus={(event) => event.preventDefault()}
              side="left"
              align="start"
              sideOffset={24}
              collisionPadding={8}
              style="z-index: 10"
            >
              <ColorPicker color={color ?? FIRST_COLORS[kind]} onchange={set} />
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
        <TextField
          aria-label="{title} colour"
          value={color?.slice(1).toUpperCase() ?? ''}
          placeholder={NAMES[paint.kind]}
          oncommit={type}
        />
      </div>
      {#if paint.kind === 'color'}
        <NumberField
          label="{title} opacity"
          unit="%"
          min={0}
          max={100}
          value={paint.opacity * 100}
          onchange={(value, live) => editor.set({ kind: `${kind}Opacity`, value: value / 100 }, live)}
        />
      {/if}
    </div>
    {@render children?.()}
  {/if}
</Section>

<style>
  .paint {
    display: grid;
    grid-auto-columns: 60px;
    grid-auto-flow: column;
    grid-template-columns: 1fr;
    gap: var(--s2);
  }

  span {
    display: block;
    width: 16px;
    height: 16px;
    margin: 6px;
    border-radius: var(--s1);
    background: linear-gradient(135deg, var(--panel), var(--muted));
    box-shadow: inset 0 0 0 1px rgb(128 128 128 / 0.4);
  }
</style>
