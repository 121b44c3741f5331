// Pictures become guides, guides get paths over them, and sketched paths settle onto guides.

import { type Job, host, isLast } from '../host';
import type { Artwork, Event, FitRequest, GuideInfo, Picture, Swatch, TraceOptions } from '../protocol';
import type { Editor } from './editor.svelte';
import type { Toasts } from './toasts.svelte';

const DEFAULTS: TraceOptions = {
  detail: 0,
  colors: null,
  palette: [],
  lines: 'auto',
  removeBackground: false,
  cutOut: false,
};

export class Tracer {
  options = $state.raw(DEFAULTS);
  /** What the progress bar shows, or `null` when it is hidden. */
  progress = $state.raw<{ label: string; fraction: number } | null>(null);
  /** A trace with changed options, which shows in place until it is applied or dropped. */
  previewed = $state.raw<Artwork | null>(null);
  /** Whether a newer preview is on its way. */
  isUpdating = $state(false);

  /** The colours of the last trace that had no palette, and the guide that it was of. */
  #found = $state.raw<{ guide: GuideInfo; colors: Swatch['found'][] } | null>(null);
  #waiting: GuideInfo[] = [];
  #job: Job | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly toasts: Toasts,
  ) {
    editor.onGuideAdded = (guide) => this.trace(guide);
    editor.onFitRequested = (request) => this.#fit(request);
  }

  get isActive(): boolean {
    return this.progress !== null || this.isUpdating || this.previewed !== null;
  }

  /** The colours of a guide's trace as the designer has edited them, if it has been traced since it was opened. */
  swatches(guide: GuideInfo): Swatch[] {
    if (this.#found?.guide.id !== guide.id) return [];
    const { palette } = this.options;
    return palette.length > 0 ? palette : this.#found.colors.map((found) => ({ found, paint: found }));
  }

  /** Adds a picture as a guide, which is then traced. A file's name can be private, so the layer doesn't take it. */
  add(picture: Picture): void {
    this.editor.send({ kind: 'addGuide', ...picture, name: 'Image' });
  }

  /** Places a trace of `guide`. Guides are traced one at a time, as each takes every core. */
  trace(guide: GuideInfo): void {
    const ready = this.isUpdating || this.previewed?.guide !== guide.key ? null : this.previewed;
    if (this.progress === null) this.cancel();
    if (ready) return this.editor.send({ kind: 'place', candidate: ready });
    this.#waiting.push(guide);
    if (!this.#job) this.#startNext();
  }

  /** Changes some options, and previews the trace that they give. Another number of colours gives another palette. */
  adjust(guide: GuideInfo, change: Partial<TraceOptions>): void {
    this.options = { ...this.options, ...('colors' in change && { palette: [] }), ...change };
    this.#job?.cancel();
    this.isUpdating = true;
    this.#start(guide, (event) => {
      if (event.kind === 'preview' || event.kind === 'candidate') this.#show(artwork(guide, event.svg));
      if (isLast(event)) [this.isUpdating, this.#job] = [false, null];
    });
  }

  /** Drops a preview, unless a trace is being placed. */
  dropPreview(): void {
    if (this.progress === null) this.cancel();
  }

  cancel(): void {
    this.#job?.cancel();
    this.#waiting = [];
    this.isUpdating = false;
    this.#startNext();
  }

  #show(candidate: Artwork | null): void {
    if (candidate || this.previewed) this.editor.send({ kind: 'preview', candidate });
    this.previewed = candidate;
  }

  #startNext(): void {
    const guide = this.#waiting.shift();
    const label = 'Vectorizing';
    this.#show(null);
    this.progress = guide ? { label, fraction: 0 } : null;
    this.#job = null;
    if (!guide) return;
    this.#start(guide, (event) => {
      if (event.kind === 'progress') this.progress = { label, fraction: event.fraction };
      if (event.kind === 'preview') this.#show(artwork(guide, event.svg));
      if (event.kind === 'candidate') this.editor.send({ kind: 'place', candidate: artwork(guide, event.svg) });
      if (isLast(event)) this.#startNext();
    });
  }

  #start(guide: GuideInfo, report: (event: Event) => void): void {
    if (this.#found?.guide.id !== guide.id) this.options = { ...this.options, palette: [] };
    const { options } = this;
    this.#job = host.startJob({ kind: 'vectorize', guide: guide.id, options }, (event) => {
      if (event.kind === 'palette' && options.palette.length === 0) this.#found = { guide, colors: event.colors };
      this.#tell(event);
      report(event);
    });
  }

  #fit(request: FitRequest): void {
    if (this.progress !== null) return this.toasts.tell('Wait for the picture to be vectorized, then fit again.');
    this.cancel();
    this.progress = { label: 'Fitting', fraction: 0 };
    this.#job = host.startJob({ kind: 'fit', ...request }, (event) => {
      if (event.kind === 'fitted') this.editor.send(event);
      this.#tell(event);
      if (isLast(event)) this.#startNext();
    });
  }

  #tell(event: Event): void {
    if (event.kind === 'notice') this.toasts.tell(event.message);
    if (event.kind === 'failed') this.toasts.fail(event.message);
  }
}

function artwork(guide: GuideInfo, svg: string): Artwork {
  return { svg, name: 'Paths', guide: guide.key, painting: null };
}
