// Pictures become guides, and guides get paths over them.

import { type Job, host, isLast } from '../host';
import type { Event, GuideInfo, Picture } from '../protocol';
import type { Editor } from './editor.svelte';
import type { Toasts } from './toasts.svelte';

export class Tracer {
  /** The most colours to use, or `null` for the picture's own. */
  colors = $state<number | null>(null);
  removeBackground = $state(false);
  /** How far the present guide has got, from 0 to 1, or `null` when none is being traced. */
  progress = $state<number | null>(null);

  #waiting: GuideInfo[] = [];
  #job: Job | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly toasts: Toasts,
  ) {
    editor.onGuideAdded = (guide) => this.trace(guide);
  }

  /** Adds a picture as a guide, which is then traced. A file's name can be private, so the layer doesn't take it. */
  add(picture: Picture): void {
    this.editor.send({ kind: 'addGuide', ...picture, name: 'Image' });
  }

  /** Guides are traced one at a time, as each takes every core. */
  trace(guide: GuideInfo): void {
    this.#waiting.push(guide);
    if (!this.#job) this.#startNext();
  }

  cancel(): void {
    this.#job?.cancel();
    this.#waiting = [];
    this.#startNext();
  }

  #startNext(): void {
    const guide = this.#waiting.shift();
    const { colors, removeBackground } = this;
    this.progress = guide ? 0 : null;
    this.#job = guide
      ? host.startJob({ kind: 'vectorize', guide: guide.id, colors, removeBackground }, (event) =>
          this.#receive(guide, event),
        )
      : null;
  }

  #receive(guide: GuideInfo, event: Event): void {
    if (event.kind === 'progress') this.progress = event.fraction;
    if (event.kind === 'candidate') {
      this.editor.send({
        kind: 'place',
        candidate: { svg: event.svg, name: 'Paths', guide: guide.key, painting: null },
      });
    }
    if (event.kind === 'notice') this.toasts.tell(event.message);
    if (event.kind === 'failed') this.toasts.fail(event.message);
    if (isLast(event)) this.#startNext();
  }
}
