// A prompt's candidates: streaming in, previewed in place, and accepted as one edit.

import { type Job, host, isLast } from '../host';
import type { Artwork, Candidate, Event, Style } from '../protocol';
import type { Editor } from './editor.svelte';
import type { Encoders } from './encoders.svelte';
import type { Toasts } from './toasts.svelte';

/** One row of the tray. */
const COUNT = 4;

export class Generator {
  prompt = $state('');
  style = $state<Style | null>(null);
  candidates = $state.raw<Candidate[]>([]);
  /** The candidate that shows on the canvas, and that Enter accepts. */
  active = $state.raw<Candidate | null>(null);
  notice = $state<string | null>(null);
  isWorking = $state(false);
  /** Counts requests to put the cursor in the prompt bar. */
  focusRequests = $state(0);

  /** The prompt that the candidates answer. */
  #asked = $state<string | null>(null);
  #job: Job | null = null;
  /** Once the designer is choosing among the candidates, a late ranking mustn't shuffle them. */
  #isChoosing = false;

  constructor(
    private readonly editor: Editor,
    private readonly encoders: Encoders,
    private readonly toasts: Toasts,
  ) {}

  get isOpen(): boolean {
    return this.candidates.length > 0 || this.notice !== null;
  }

  /** Whether Enter would accept a candidate, not ask for new ones. */
  get canAccept(): boolean {
    return this.active !== null && this.prompt.trim() === this.#asked;
  }

  submit(): void {
    if (this.active && this.canAccept) this.accept(this.active);
    else this.generate();
  }

  generate(): void {
    const prompt = this.prompt.trim();
    if (!prompt) return;
    this.close();
    this.#asked = prompt;
    this.isWorking = true;
    const request = { kind: 'generate', prompt, style: this.style, source: 'auto', count: COUNT } as const;
    this.#job = host.startJob(request, (event) => this.#receive(event));
  }

  choose(candidate: Candidate | null): void {
    this.#isChoosing = true;
    this.#preview(candidate);
  }

  /** Chooses the candidate `step` places along, going round at the ends. */
  chooseNext(step: 1 | -1): void {
    const index = this.active ? this.candidates.indexOf(this.active) + step : 0;
    this.choose(this.candidates.at(index % this.candidates.length) ?? null);
  }

  accept(candidate: Candidate): void {
    this.close();
    this.prompt = '';
    this.editor.send({ kind: 'place', candidate: artworkOf(candidate) });
  }

  close(): void {
    this.#job?.cancel();
    this.#preview(null);
    this.candidates = [];
    this.notice = this.#asked = this.#job = null;
    this.isWorking = this.#isChoosing = false;
  }

  #preview(candidate: Candidate | null): void {
    if (candidate === this.active) return;
    this.active = candidate;
    this.editor.send({ kind: 'preview', candidate: candidate && artworkOf(candidate) });
  }

  #receive(event: Event): void {
    if (event.kind === 'candidate') {
      this.candidates = [...this.candidates, event];
      if (this.candidates.length === 1) this.#preview(event);
    } else if (event.kind === 'ranking' && !this.#isChoosing) {
      this.candidates = event.ranks.flatMap(({ id }) => this.candidates.filter((candidate) => candidate.id === id));
    } else if (event.kind === 'notice') {
      if (event.topic === 'encodersMissing') this.encoders.offerOnce();
      else this.notice = event.message;
    } else if (event.kind === 'failed') {
      this.toasts.fail(event.message);
    }
    if (isLast(event)) this.isWorking = false;
  }
}

function artworkOf({ svg, name }: Candidate): Artwork {
  return { svg, name, guide: null };
}
