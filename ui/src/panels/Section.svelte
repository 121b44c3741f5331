<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, action, children }: { title: string; action?: Snippet; children?: Snippet } = $props();
</script>

<section aria-label={title}>
  <header class="row">
    <h2 class="clipped grow">{title}</h2>
    {@render action?.()}
  </header>
  {@render children?.()}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
    padding: var(--s3) var(--s3) var(--s3) var(--s4);
    border-bottom: 1px solid var(--line);
  }

  header {
    height: 20px;
  }

  section :global(.pair) {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--s2);
  }
</style>
