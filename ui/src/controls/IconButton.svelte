<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import { Tooltip } from 'bits-ui';

  interface Props {
    icon: LucideIcon;
    label: string;
    shortcut?: string;
    large?: boolean;
    pressed?: boolean;
    disabled?: boolean;
    onclick(): void;
  }

  let { icon: Icon, label, shortcut, large = false, pressed, disabled = false, onclick }: Props = $props();
</script>

<Tooltip.Root>
  <Tooltip.Trigger {disabled} {onclick}>
    {#snippet child({ props })}
      <button {...props} type="button" class={{ large }} aria-label={label} aria-pressed={pressed}>
        <Icon size={large ? 18 : 14} strokeWidth={large ? 1.75 : 2} />
      </button>
    {/snippet}
  </Tooltip.Trigger>
  <Tooltip.Portal>
    <Tooltip.Content side="bottom" sideOffset={8} collisionPadding={8} style="z-index: 30">
      <div class="tip row">
        {label}
        {#if shortcut}<kbd>{shortcut}</kbd>{/if}
      </div>
    </Tooltip.Content>
  </Tooltip.Portal>
</Tooltip.Root>

<style>
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--control);
    height: var(--control);
    border-radius: var(--radius);
  }

  .large {
    width: 32px;
    height: 32px;
    border-radius: var(--s2);
  }

  button:enabled:hover {
    background: var(--hover);
  }

  button:disabled {
    opacity: 0.35;
  }

  button[aria-pressed='true']:enabled {
    background: var(--accent);
    color: #fff;
  }

  .tip {
    padding: var(--s1) var(--s2);
    border-radius: var(--radius);
    background: var(--text);
    color: var(--panel);
  }

  kbd {
    color: inherit;
    opacity: 0.65;
  }
</style>
