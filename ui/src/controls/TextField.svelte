<!-- An input that reports what was typed on Enter or on leaving, and forgets it on Esc. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    value: string;
    oncommit(text: string): void;
    onleave?(): void;
  }

  let { value, oncommit, onleave, onkeydown, ...attributes }: Props = $props();
  let typed = $state<string | null>(null);

  function leave(): void {
    if (typed !== null) oncommit(typed);
    typed = null;
    onleave?.();
  }

  const press: Props['onkeydown'] = (event) => {
    onkeydown?.(event);
    if (event.key === 'Escape' || event.defaultPrevented) typed = null;
    if (event.key === 'Escape' || event.key === 'Enter') {
      event.preventDefault();
      event.currentTarget.blur();
    }
  };
</script>

<input
  type="text"
  spellcheck="false"
  autocomplete="off"
  {...attributes}
  bind:value={() => typed ?? value, (text) => (typed = text)}
  onfocus={(event) => event.currentTarget.select()}
  onblur={leave}
  onkeydown={press}
/>
