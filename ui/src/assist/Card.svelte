<!-- The face of a place in the tray: a picture on paper, and two lines under it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    name: string;
    origin: string;
    isActive?: boolean;
    children?: Snippet;
  }

  let { name, origin, isActive = false, children }: Props = $props();
</script>

<span class={['card', { active: isActive }]}>
  <span class="paper">{@render children?.()}</span>
  <span class="name clipped">{name}</span>
  <span class="origin clipped muted">{origin}</span>
</span>

<style>
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding: var(--s1);
    border-radius: var(--s2);
    text-align: left;
  }

  .active {
    background: var(--accent-soft);
  }

  .paper {
    position: relative;
    display: grid;
    place-items: center;
    height: 68px;
    margin-bottom: var(--s1);
    border-radius: var(--radius);
    background: var(--page);
    box-shadow: inset 0 0 0 1px var(--line);
  }

  .active .paper {
    box-shadow: inset 0 0 0 1.5px var(--accent);
  }

  .name,
  .origin {
    padding: 0 2px;
  }

  .name {
    font-weight: 500;
  }

  .origin {
    font-size: 11px;
  }
</style>
