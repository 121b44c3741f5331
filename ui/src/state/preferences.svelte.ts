// What the app remembers between runs.

import { MediaQuery } from 'svelte/reactivity';

export type Appearance = 'system' | 'light' | 'dark';

export class Preferences {
  #appearance = $state((localStorage.getItem('appearance') ?? 'system') as Appearance);
  #systemIsDark = new MediaQuery('prefers-color-scheme: dark');

  get appearance(): Appearance {
    return this.#appearance;
  }

  set appearance(appearance: Appearance) {
    this.#appearance = appearance;
    localStorage.setItem('appearance', appearance);
  }

  get isDark(): boolean {
    return this.#appearance === 'system' ? this.#systemIsDark.current : this.#appearance === 'dark';
  }

  /** Whether the designer has said yes or no to downloading the encoders. */
  get answeredDownload(): boolean {
    return localStorage.getItem('answeredDownload') === 'true';
  }

  set answeredDownload(answered: boolean) {
    localStorage.setItem('answeredDownload', String(answered));
  }
}
