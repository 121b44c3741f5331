// The optional download that lets the assist look at its candidates. The app asks once; the menu offers it after that.

import { type Job, host, isLast } from '../host';
import type { Event } from '../protocol';
import type { Preferences } from './preferences.svelte';
import type { Toasts } from './toasts.svelte';

export class Encoders {
  /** What is left to download, or `null` if nothing is. */
  missingBytes = $state<number | null>(null);
  isOffered = $state(false);
  /** From 0 to 1, or `null` when no download is running. */
  progress = $state<number | null>(null);

  #job: Job | null = null;

  constructor(
    private readonly preferences: Preferences,
    private readonly toasts: Toasts,
  ) {
    this.#measure();
  }

  offerOnce(): void {
    if (!this.preferences.answeredDownload) this.isOffered = true;
  }

  answer(download: boolean): void {
    this.isOffered = false;
    this.preferences.answeredDownload = true;
    if (!download || this.#job) return;
    this.progress = 0;
    this.#job = host.startJob({ kind: 'downloadEncoders' }, (event) => this.#receive(event));
  }

  /** What has arrived is kept, and the next download goes on from there. */
  stop(): void {
    this.#job?.cancel();
    this.progress = this.#job = null;
    this.#measure();
  }

  #receive(event: Event): void {
    if (event.kind === 'progress') this.progress = event.fraction;
    if (event.kind === 'done') this.toasts.tell('Downloaded. Icons are now ranked by their looks too.');
    if (event.kind === 'failed') this.toasts.fail(event.message);
    if (isLast(event)) this.stop();
  }

  #measure(): void {
    void this.toasts.attempt(async () => (this.missingBytes = await host.missingEncoderBytes()));
  }
}
