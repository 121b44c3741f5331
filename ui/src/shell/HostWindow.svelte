<!-- Ties the page to the native window: its title, its close button, its theme and the files that it was launched with. -->
<script lang="ts">
  import { getCurrentWindow } from '@tauri-apps/api/window';
  import { colord } from 'colord';
  import { onMount } from 'svelte';
  import { host } from '../host';
  import type { Theme } from '../protocol';
  import { useServices } from '../state/services';

  const { editor, files, preferences, toasts } = useServices();
  const native = getCurrentWindow();

  function token(name: string): Theme['page'] {
    const { r, g, b } = colord(getComputedStyle(document.documentElement).getPropertyValue(name).trim()).toRgb();
    return [r, g, b, 255];
  }

  $effect(() => void native.setTitle(`${files.isEdited ? '• ' : ''}${files.name} – Inkloom`));

  $effect(() => {
    document.documentElement.dataset.theme = preferences.isDark ? 'dark' : 'light';
    editor.setTheme({ backdrop: token('--backdrop'), page: token('--page'), accent: token('--accent') });
  });

  onMount(() => {
    void toasts.attempt(async () => files.receive(await host.launchFiles()));
    void native.onCloseRequested(async (request) => {
      if (!(await files.mayClose())) request.preventDefault();
    });
  });
</script>

<!-- The webview's own menu offers to reload the page, which would lose the document. -->
<svelte:window
  oncontextmenu={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
  onerror={(event) => event instanceof ErrorEvent && event.error && toasts.fail(event.error)}
/>
