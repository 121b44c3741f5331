<!-- Takes files dropped anywhere on the window. -->
<script lang="ts">
  import { getCurrentWebview } from '@tauri-apps/api/webview';
  import { onMount } from 'svelte';
  import { host } from '../host';
  import { useServices } from '../state/services';

  const { files, toasts } = useServices();
  let isOver = $state(false);

  onMount(() => {
    void getCurrentWebview().onDragDropEvent(({ payload }) => {
      isOver = payload.type === 'enter' || payload.type === 'over';
      if (payload.type === 'drop')
        void toasts.attempt(async () => files.receive(await host.describeFiles(payload.paths)));
    });
  });
</script>

{#if isOver}
  <div><p class="floating">Drop an image to vectorize it, or an SVG to open it</p></div>
{/if}

<style>
  div {
    position: absolute;
    inset: var(--s2);
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-large);
    background: color-mix(in srgb, var(--accent-soft), transparent 15%);
  }

  p {
    padding: var(--s3) var(--s4);
    font-size: 13px;
    font-weight: 500;
  }
</style>
