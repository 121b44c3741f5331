<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Check from '@lucide/svelte/icons/check';
  import Segmented from '../controls/Segmented.svelte';
  import { leaveField } from '../input';
  import type { Source, Style } from '../protocol';
  import { useServices } from '../state/services';
  import SourceMenu from './SourceMenu.svelte';

  const STYLES: [Style | null, string][] = [
    [null, 'Any'],
    ['outline', 'Outline'],
    ['solid', 'Solid'],
    ['flat', 'Colour'],
  ];

  let { hasFocus = $bindable(), metRequests = $bindable() }: { hasFocus: boolean; metRequests: number } = $props();
  const { generator } = useServices();
  let input = $state<HTMLInputElement>();

  $effect(() => {
    if (generator.focusRequests === metRequests) return;
    input?.focus();
    input?.select();
    metRequests = generator.focusRequests;
  });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (generator.canAccept) leaveField();
    generator.submit();
  }

  function press(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') generator.chooseNext(event.key === 'ArrowDown' ? 1 : -1);
    else if (event.key === 'Escape' && generator.isOpen) generator.close();
    else if (event.key === 'Escape') leaveField();
    else return;
    event.preventDefault();
  }

  function change(setting: { style: Style | null } | { source: Source }): void {
    Object.assign(generator, setting);
    // A menu holds the focus until it has closed.
    setTimeout(() => input?.focus());
    if (generator.isOpen) generator.generate();
  }
</script>

<form class="row grow" onsubmit={submit}>
  <SourceMenu value={generator.source} onchange={(source) => change({ source })} />
  <input
    class="grow"
    type="text"
    aria-label="Describe an icon"
    placeholder="Describe an icon, like “rocket”"
    spellcheck="false"
    autocomplete="off"
    bind:this={input}
    bind:value={generator.prompt}
    onfocus={() => (hasFocus = true)}
    onblur={() => (hasFocus = false)}
    onkeydown={press}
  />
  {#if !hasFocus && !generator.prompt}<kbd>/</kbd>{/if}
  <div>
    <Segmented label="Style" options={STYLES} value={generator.style} onchange={(style) => change({ style })} />
  </div>
  <button
    class="button primary"
    aria-label={generator.canAccept ? 'Place' : 'Find icons'}
    disabled={!generator.prompt.trim()}
  >
    {#if generator.canAccept}<Check size={16} />{:else}<ArrowUp size={16} />{/if}
  </button>
</form>

<style>
  form {
    margin-left: calc(-1 * var(--s1));
  }

  input {
    height: 44px;
    font-size: 13px;
    text-overflow: ellipsis;
  }

  kbd {
    width: 18px;
    border-radius: var(--s1);
    box-shadow: 0 0 0 1px var(--line);
    line-height: 18px;
    text-align: center;
  }

  button {
    width: var(--control);
    padding: 0;
  }
</style>
