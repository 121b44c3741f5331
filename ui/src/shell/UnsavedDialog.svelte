<script lang="ts">
  import { AlertDialog } from 'bits-ui';
  import { useServices } from '../state/services';

  const { files } = useServices();
  let saveButton = $state<HTMLButtonElement>();

  function focusSave(event: Event): void {
    event.preventDefault();
    saveButton?.focus();
  }
</script>

<AlertDialog.Root bind:open={() => files.answer !== null, () => files.answer?.('cancel')}>
  <AlertDialog.Portal>
    <AlertDialog.Overlay class="unsaved-veil" />
    <AlertDialog.Content class="unsaved floating" onOpenAutoFocus={focusSave}>
      <AlertDialog.Title><h2>Save the changes to “{files.name}”?</h2></AlertDialog.Title>
      <AlertDialog.Description class="muted">If you don’t, they will be lost.</AlertDialog.Description>
      <div class="row">
        <button class="button" onclick={() => files.answer?.('discard')}>Don’t save</button>
        <span class="grow"></span>
        <button class="button" onclick={() => files.answer?.('cancel')}>Cancel</button>
        <button class="button primary" bind:this={saveButton} onclick={() => files.answer?.('save')}>Save</button>
      </div>
    </AlertDialog.Content>
  </AlertDialog.Portal>
</AlertDialog.Root>

<style>
  :global(.unsaved-veil) {
    position: fixed;
    inset: 0;
    z-index: 20;
    background: rgb(0 0 0 / 0.3);
  }

  :global(.unsaved) {
    position: fixed;
    top: 36%;
    left: calc(50% - 190px);
    z-index: 20;
    display: grid;
    gap: var(--s2);
    width: 380px;
    padding: var(--s4);
    overflow-wrap: anywhere;
  }

  h2 {
    font-size: 14px;
    line-height: 20px;
  }

  .row {
    margin-top: var(--s3);
  }
</style>
