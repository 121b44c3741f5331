<script lang="ts">
  import { leaveField } from '../input';
  import { imageOf } from '../painting';
  import type { Candidate } from '../protocol';
  import { useServices } from '../state/services';
  import { describeOrigin } from '../text';
  import Card from './Card.svelte';

  let { candidate }: { candidate: Candidate } = $props();
  const { generator } = useServices();

  const source = $derived(imageOf(candidate.svg));
  const { brief, full } = $derived(describeOrigin(candidate.origin));
  const isActive = $derived(generator.active === candidate);

  function accept(): void {
    leaveField();
    generator.accept(candidate);
  }
</script>

<button
  aria-label={candidate.name}
  aria-current={isActive}
  title="{candidate.name}: {full}"
  onpointermove={() => generator.choose(candidate)}
  onfocus={() => generator.choose(candidate)}
  onclick={accept}
>
  <Card name={candidate.name} origin={brief} {isActive}>
    <img src={source} width="48" height="48" alt="" />
    <img class="small" src={source} width="16" height="16" alt="" />
  </Card>
</button>

<style>
  button {
    padding: 0;
    border-radius: var(--s2);
  }

  .small {
    position: absolute;
    right: var(--s1);
    bottom: var(--s1);
  }
</style>
