<script lang="ts">
  import { leaveField } from '../input';
  import type { Candidate } from '../protocol';
  import { useServices } from '../state/services';

  let { candidate }: { candidate: Candidate } = $props();
  const { generator } = useServices();

  // As an image, the markup can't script or style the page.
  const source = $derived(`data:image/svg+xml,${encodeURIComponent(candidate.svg)}`);
  const credits = $derived(candidate.origin.kind === 'library' ? candidate.origin.credits : []);
  const origin = $derived(candidate.origin.kind === 'library' ? 'Library' : 'Traced');
  const detail = $derived(credits.map(({ name, license }) => `${name} (${license})`).join(', '));

  function accept(): void {
    leaveField();
    generator.accept(candidate);
  }
</script>

<button
  aria-label={candidate.name}
  aria-current={generator.active === candidate}
  title="{candidate.name}: {detail}"
  onpointermove={() => generator.choose(candidate)}
  onfocus={() => generator.choose(candidate)}
  onclick={accept}
>
  <span class="paper">
    <img src={source} width="48" height="48" alt="" />
    <img class="small" src={source} width="16" height="16" alt="" />
  </span>
  <span class="name clipped">{candidate.name}</span>
  <span class="origin clipped muted">{[origin, ...credits.map(({ name }) => name)].join(' · ')}</span>
</button>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding: var(--s1);
    border-radius: var(--s2);
    text-align: left;
  }

  button[aria-current='true'] {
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

  [aria-current='true'] .paper {
    box-shadow: inset 0 0 0 1.5px var(--accent);
  }

  .small {
    position: absolute;
    right: var(--s2);
    bottom: var(--s2);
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
