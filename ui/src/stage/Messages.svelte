<!-- Toasts, and what the open document can't show as its file has it. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../controls/IconButton.svelte';
  import { useServices } from '../state/services';

  const { editor, files, toasts } = useServices();
  const { warnings, hasOutsideLinks } = $derived(editor.document);
  const subject = $derived([files.name, ...warnings].join());
  let dismissed = $state('');
</script>

{#if warnings.length > 0 && dismissed !== subject}
  <div class="message floating row" role="status">
    <TriangleAlert size={16} color="var(--warning)" />
    <div class="text">
      {#each warnings as warning (warning)}<p>{warning}</p>{/each}
    </div>
    {#if hasOutsideLinks}<button class="button" onclick={() => files.allowOutsideLinks()}>Allow</button>{/if}
    <IconButton icon={X} label="Dismiss" onclick={() => (dismissed = subject)} />
  </div>
{/if}

{#each toasts.shown as toast (toast)}
  <div class="message floating row" role={toast.isError ? 'alert' : 'status'}>
    {#if toast.isError}<CircleAlert size={16} color="var(--danger)" />{:else}<CircleCheck
        size={16}
        color="var(--accent-text)"
      />{/if}
    <p class="text">{toast.text}</p>
    <IconButton icon={X} label="Dismiss" onclick={() => toasts.dismiss(toast)} />
  </div>
{/each}

<style>
  .message {
    max-width: min(100%, 440px);
    padding: var(--s1) var(--s1) var(--s1) var(--s3);
  }

  .text {
    max-height: 120px;
    padding: var(--s1) 0;
    overflow-y: auto;
    overflow-wrap: anywhere;
    -webkit-user-select: text;
    user-select: text;
  }
</style>
