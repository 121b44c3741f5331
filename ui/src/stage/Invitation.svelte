<!-- The three ways to start, on an empty page. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import ImagePlus from '@lucide/svelte/icons/image-plus';
  import PenTool from '@lucide/svelte/icons/pen-tool';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { useServices } from '../state/services';

  const { editor, files, generator } = useServices();
</script>

{#snippet start(Icon: LucideIcon, title: string, detail: string, onclick: () => void)}
  <button aria-label={title} {onclick}>
    <span class="sign"><Icon size={20} strokeWidth={1.75} /></span>
    <strong>{title}</strong>
    <span class="muted">{detail}</span>
  </button>
{/snippet}

<div class="floating">
  {@render start(Sparkles, 'Describe', 'Type what you need', () => generator.focusRequests++)}
  {@render start(ImagePlus, 'Drop', 'An image, to trace', () => files.choose(true))}
  {@render start(PenTool, 'Draw', 'Start with the pen', () => editor.run('penTool'))}
</div>

<style>
  div {
    display: flex;
    padding: var(--s2);
  }

  button {
    display: grid;
    justify-items: center;
    gap: 2px;
    width: 136px;
    padding: var(--s4) 0;
    border-radius: var(--s2);
  }

  button:hover {
    background: var(--field);
  }

  .sign {
    display: grid;
    place-items: center;
    width: 40px;
    height: 40px;
    margin-bottom: var(--s2);
    border-radius: var(--radius-large);
    background: var(--accent-soft);
    color: var(--accent-text);
  }

  strong {
    font-size: 13px;
    font-weight: 600;
  }
</style>
