// Short messages that need no answer.

import { messageOf } from '../text';

/** Long enough to read two lines. Errors stay until they are dismissed. */
const SHOWN_MS = 5000;
const MOST_SHOWN = 3;

export interface Toast {
  text: string;
  isError: boolean;
}

export class Toasts {
  shown = $state.raw<Toast[]>([]);

  tell(text: string): void {
    const toast = this.#add({ text, isError: false });
    setTimeout(() => this.dismiss(toast), SHOWN_MS);
  }

  fail(error: unknown): void {
    this.#add({ text: messageOf(error), isError: true });
  }

  /** Runs `work`, and shows why if it fails. */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  dismiss(toast: Toast): void {
    this.shown = this.shown.filter((other) => other !== toast);
  }

  #add(toast: Toast): Toast {
    this.shown = [...this.shown.filter((other) => other.text !== toast.text), toast].slice(-MOST_SHOWN);
    return toast;
  }
}
