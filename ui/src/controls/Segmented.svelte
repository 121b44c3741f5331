<script lang="ts" generics="Value">
  interface Props {
    label: string;
    options: [Value, string][];
    value: Value | null;
    onchange(value: Value): void;
  }

  let { label, options, value, onchange }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as [option, name] (name)}
    <button type="button" aria-pressed={option === value} onclick={() => onchange(option)}>{name}</button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: 1 0 auto;
    height: var(--control);
    padding: 2px;
    border-radius: var(--radius);
    background: var(--field);
  }

  button {
    flex: auto;
    padding: 0 var(--s2);
    border-radius: var(--s1);
    color: var(--muted);
    white-space: nowrap;
  }

  button:hover {
    color: var(--text);
  }

  button[aria-pressed='true'] {
    background: var(--panel);
    box-shadow: 0 0 0 1px var(--line);
    color: var(--text);
  }
</style>
