// A prompt's candidates: streaming in, previewed in place, and accepted as one edit.

import { type Job, host, isLast } from '../host';
import { pixelsOf } from '../painting';
import type { Artwork, Candidate, Event, Painting, Source, Style } from '../protocol';
import type { Editor } from './editor.svelte';
import type { Encoders } from './encoders.svelte';
import type { Toasts } from './toasts.svelte';

/** One row of the tray. */
const COUNT = 4;
/** The guide that the canvas shows under a preview. No saved guide has this id. */
const PAINTING = 'painting';

export type Sketch = Extract<Event, { kind: 'sketch' }>;

export class Generator {
  prompt = $state('');
  style = $state<Style | null>(null);
  source = $state<Source>('auto');
  candidates = $state.raw<Candidate[]>([]);
  /** A place for each drawing that is still to come, with as much of it as there is. */
  sketches = $state.raw<(Sketch | null)[]>([]);
  /** The candidate that shows on the canvas, and that Enter accepts. */
  active = $state.raw<Candidate | null>(null);
  notice = $state<string | null>(null);
  isWorking = $state(false);
  /** Counts requests to put the cursor in the prompt bar. */
  focusRequests = $state(0);

  /** The prompt that the candidates answer. */
  #asked = $state<string | null>(null);
  #job: Job | null = null;
  /** Once the designer is choosing among the candidates, a late ranking or a late addition mustn't move them. */
  #isChoosing = false;
  /** Each request has the next, so asking again gives other drawings. */
  #seed = 0;

  constructor(
    private readonly editor: Editor,
    private readonly encoders: Encoders,
    private readonly toasts: Toasts,
  ) {}

  get isOpen(): boolean {
    return this.candidates.length + this.sketches.length > 0 || this.notice !== null;
  }

  /** The places in the tray. */
  get places(): number {
    return Math.max(COUNT, this.candidates.length);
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
    const { style, source } = this;
    // Beside the library's icons, a new one shows only once it has proved good enough.
    this.sketches = source === 'duet' ? Array.from({ length: COUNT }, () => null) : [];
    const request = { kind: 'generate', prompt, style, source, count: COUNT } as const;
    this.#job = host.startJob(request, (event) => this.#receive(event), this.#seed++);
  }

  choose(candidate: Candidate | null): void {
    this.#isChoosing = true;
    if (candidate !== this.active) this.#preview(candidate);
  }

  /** Chooses the candidate `step` places along, going round at the ends. */
  chooseNext(step: 1 | -1): void {
    if (this.candidates.length === 0) return;
    const index = this.active ? this.candidates.indexOf(this.active) + step : 0;
    this.choose(this.candidates.at(index % this.candidates.length) ?? null);
  }

  accept({ svg, name }: Candidate): void {
    this.close();
    this.prompt = '';
    this.editor.send({ kind: 'place', candidate: { svg, name, guide: null, painting: null } });
  }

  close(): void {
    this.#job?.cancel();
    this.#preview(null);
    this.candidates = [];
    this.sketches = [];
    this.notice = this.#asked = this.#job = null;
    this.isWorking = this.#isChoosing = false;
  }

  #preview(candidate: Candidate | null): void {
    this.active = candidate;
    if (candidate) this.#show(candidate);
    else this.editor.send({ kind: 'preview', candidate: null });
  }

  #show({ svg, name, painting }: { svg: string; name: string; painting: Painting | null }): void {
    if (painting) this.editor.setGuidePixels(PAINTING, pixelsOf(painting));
    const candidate: Artwork = { svg, name, guide: null, painting: painting && PAINTING };
    this.editor.send({ kind: 'preview', candidate });
  }

  #receive(event: Event): void {
    if (event.kind === 'sketch') {
      this.sketches = this.sketches.map((sketch, slot) => (slot === event.slot ? event : sketch));
      if (event.slot === 0 && this.candidates.length === 0) this.#show({ ...event, name: 'Drawing' });
    } else if (event.kind === 'candidate') {
      if (this.#isChoosing && this.candidates.length >= COUNT) return;
      this.candidates = [...this.candidates, event];
      this.sketches = [];
      if (this.candidates.length === 1) this.#preview(event);
    } else if (event.kind === 'ranking' && !this.#isChoosing) {
      this.candidates = event.ranks.flatMap(({ id }) => this.candidates.filter((candidate) => candidate.id === id));
    } else if (event.kind === 'notice') {
      if (event.topic === 'encodersMissing') this.encoders.offerOnce();
      else this.notice = event.message;
    } else if (event.kind === 'failed') {
      this.toasts.fail(event.message);
    }
    if (isLast(event)) this.#finish();
  }

  #finish(): void {
    this.isWorking = false;
    this.sketches = [];
    if (this.candidates.length === 0) this.#preview(null);
  }
}
