<script lang="ts">
  import { Tooltip } from 'bits-ui';
  import Inspector from './panels/Inspector.svelte';
  import Layers from './panels/Layers.svelte';
  import HostWindow from './shell/HostWindow.svelte';
  import Keyboard from './shell/Keyboard.svelte';
  import MainMenu from './shell/MainMenu.svelte';
  import UnsavedDialog from './shell/UnsavedDialog.svelte';
  import ZoomMenu from './shell/ZoomMenu.svelte';
  import Stage from './stage/Stage.svelte';
  import { type Services, provideServices } from './state/services';

  let { services }: { services: Services } = $props();
  // svelte-ignore state_referenced_locally
  const { files } = provideServices(services);
</script>

<Keyboard />
<HostWindow />

<Tooltip.Provider delayDuration={500} disableHoverableContent>
  <div class="app">
    <aside aria-label="Document">
      <header class="row">
        <MainMenu />
        <h1 class="clipped" title={files.name}>{files.name}</h1>
        {#if files.isEdited}<span class="muted">Edited</span>{/if}
      </header>
      <Layers />
    </aside>
    <Stage />
    <aside aria-label="Inspector">
      <header class="row spread">
        <ZoomMenu />
        <button class="button primary" onclick={() => files.save('save')}>Save</button>
      </header>
      <Inspector />
    </aside>
  </div>
  <UnsavedDialog />
</Tooltip.Provider>

<style>
  .app {
    display: grid;
    grid-template: 100vh / 240px minmax(0, 1fr) 248px;
  }

  aside {
    z-index: 1;
    display: flex;
    flex-direction: column;
    background: var(--panel);
    box-shadow: 0 0 0 1px var(--line);
  }

  header {
    flex: none;
    height: var(--bar);
    padding: 0 var(--s3) 0 var(--s2);
    border-bottom: 1px solid var(--line);
  }

  .spread {
    justify-content: space-between;
  }
</style>
