<script lang="ts">
  import { useServices } from '../state/services';
  import CandidateCard from './CandidateCard.svelte';

  const { generator } = useServices();
</script>

<section class="floating" aria-label="Candidates" aria-busy={generator.isWorking}>
  {#if generator.notice}<p class="muted" role="status">{generator.notice}</p>{/if}
  {#each generator.candidates as candidate (candidate.id)}<CandidateCard {candidate} />{/each}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: var(--s1);
    padding: var(--s1);
  }

  p {
    grid-column: 1 / -1;
    padding: var(--s1) var(--s2);
  }
</style>
