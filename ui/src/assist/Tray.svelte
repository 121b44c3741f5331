<script lang="ts">
  import { useServices } from '../state/services';
  import CandidateCard from './CandidateCard.svelte';
  import SketchCard from './SketchCard.svelte';

  const { generator } = useServices();
</script>

<section class="floating" aria-label="Candidates" aria-busy={generator.isWorking} style:--places={generator.places}>
  {#if generator.notice}<p class="muted" role="status">{generator.notice}</p>{/if}
  {#each generator.candidates as candidate (candidate.id)}<CandidateCard {candidate} />{/each}
  {#each generator.sketches as sketch, slot (slot)}<SketchCard {sketch} />{/each}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: repeat(var(--places), minmax(0, 1fr));
    gap: var(--s1);
    padding: var(--s1);
  }

  p {
    grid-column: 1 / -1;
    padding: var(--s1) var(--s2);
  }
</style>
