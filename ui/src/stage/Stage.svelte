<!-- The canvas, and all that floats over it. -->
<script lang="ts">
  import AssistDock from '../assist/AssistDock.svelte';
  import { useServices } from '../state/services';
  import DropZone from './DropZone.svelte';
  import GuideBar from './GuideBar.svelte';
  import Invitation from './Invitation.svelte';
  import Messages from './Messages.svelte';
  import Surface from './Surface.svelte';
  import Toolbar from './Toolbar.svelte';

  /** What the toolbar and the prompt bar with its tray take, in CSS pixels. Fitting the page keeps clear of it. */
  const COVERED = { top: 56, right: 0, bottom: 196, left: 0 };

  const { editor, generator } = useServices();
  editor.send({ kind: 'covered', ...COVERED });
</script>

<main>
  <Surface />
  {#if editor.document.empty && editor.status.tool === 'select' && !generator.isOpen}
    <div class="middle" style:inset="{COVERED.top}px 0 {COVERED.bottom}px"><Invitation /></div>
  {/if}
  {#if editor.document.guides.length > 0}<GuideBar />{/if}
  <div class="top"><Toolbar /><Messages /></div>
  <div class="bottom"><AssistDock /></div>
  <DropZone />
</main>

<style>
  main {
    position: relative;
    overflow: hidden;
  }

  div {
    position: absolute;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    place-items: center;
    gap: var(--s2);
    pointer-events: none;
  }

  .top {
    inset: var(--s3) var(--s4) auto;
  }

  .bottom {
    inset: auto var(--s4) var(--s2);
  }
</style>
