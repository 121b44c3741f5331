// The document's file: opening, saving and exporting, and never losing unsaved work to any of them.

import { host } from '../host';
import { leaveField } from '../input';
import type { Incoming, Target, Written } from '../protocol';
import { messageOf } from '../text';
import type { Editor } from './editor.svelte';
import type { Generator } from './generator.svelte';
import type { Toasts } from './toasts.svelte';
import type { Tracer } from './tracer.svelte';

const UNTITLED = 'Untitled';

/** The width of an exported PNG until the designer chooses another, in pixels. */
const EXPORT_WIDTH = 512;

export type Answer = 'save' | 'discard' | 'cancel';

export class Files {
  name = $state(UNTITLED);
  exportWidth = $state(EXPORT_WIDTH);
  /** Set while the designer is being asked what to do with unsaved work. */
  answer = $state.raw<((answer: Answer) => void) | null>(null);

  #savedState = $state(0);
  #saves = 0;
  #arrivals = Promise.resolve();
  #isChoosing = false;

  constructor(
    private readonly editor: Editor,
    private readonly generator: Generator,
    private readonly tracer: Tracer,
    private readonly toasts: Toasts,
  ) {}

  get isEdited(): boolean {
    return this.editor.document.state !== this.#savedState;
  }

  /** Opens the first drawing among `files`, and vectorizes every picture into it. */
  receive(files: Incoming[]): Promise<void> {
    return this.#inTurn(() => this.#receive(files));
  }

  startNew(): Promise<void> {
    return this.#inTurn(() => this.#open(null));
  }

  async choose(picturesOnly: boolean): Promise<void> {
    const file = await this.#inDialog(() => host.chooseFile(picturesOnly));
    if (file) await this.receive([file]);
  }

  paste(): Promise<void> {
    return this.#inTurn(async () => {
      const pasted = await host.paste();
      if (pasted.kind === 'files') await this.#receive(pasted.value);
      if (pasted.kind === 'picture') this.tracer.add(pasted.value);
      if (pasted.kind === 'nothing') this.toasts.tell('The clipboard holds no image.');
    });
  }

  /** Arrivals take turns, so that a picture never lands in a later document, nor one file in place of another. */
  #inTurn(work: () => Promise<unknown>): Promise<void> {
    this.#arrivals = this.#arrivals.then(async () => void (await this.toasts.attempt(work)));
    return this.#arrivals;
  }

  async #receive(files: Incoming[]): Promise<void> {
    const [drawing, ...others] = files.filter((file) => file.isDrawing);
    if (drawing && !(await this.#open(drawing))) return;
    if (drawing && others.length > 0) this.toasts.tell(`Opened ${drawing.name}. One drawing is open at a time.`);
    for (const picture of files.filter((file) => !file.isDrawing)) {
      await this.toasts.attempt(async () => this.tracer.add(await host.importRaster(picture.path)));
    }
  }

  /** Opens `file`, or a new document. Returns whether it did. */
  async #open(file: Incoming | null): Promise<boolean> {
    const saves = this.#saves;
    const drawing = await host.readDrawing(file?.path ?? null);
    // Asking comes after reading, so that nothing can be drawn between the answer and the change of document.
    if (!(await this.mayClose())) return false;
    // A save may have been to this very file, and what was read is then out of date.
    if (this.#saves !== saves) return this.#open(file);
    this.generator.close();
    try {
      this.editor.open(drawing);
    } catch (error) {
      this.toasts.fail(`${file?.name ?? UNTITLED}: ${messageOf(error)}`);
      return false;
    }
    void this.toasts.attempt(host.adoptDrawing);
    this.tracer.cancel();
    this.name = file?.name ?? UNTITLED;
    this.#savedState = 0;
    return true;
  }

  /** Returns whether the document was saved. */
  async save(target: Exclude<Target, 'png'>): Promise<boolean> {
    const saved = await this.#write(target, async (path) => {
      const { state } = this.editor.document;
      const written = await host.save(path, state);
      this.#savedState = state;
      this.#saves++;
      this.name = written.name;
      return written;
    });
    if (saved?.notices) this.toasts.tell(`Saved ${saved.name}, with its icons’ licences in ${saved.notices}.`);
    return saved !== undefined;
  }

  async exportPng(): Promise<void> {
    const exported = await this.#write('png', (path) => host.exportPng(path, this.exportWidth));
    const licences = exported?.notices ? `, with its icons’ licences in ${exported.notices}` : '';
    if (exported) this.toasts.tell(`Exported ${exported.name}${licences}.`);
  }

  async allowOutsideLinks(): Promise<void> {
    await this.toasts.attempt(async () => this.editor.setResources(await host.allowOutsideLinks()));
  }

  /** Whether the document can be let go of: it is saved, or the designer doesn't want it. */
  async mayClose(): Promise<boolean> {
    this.#settle();
    if (!this.isEdited) return true;
    this.answer?.('cancel');
    const answer = await new Promise<Answer>((resolve) => {
      this.answer = (answer) => {
        this.answer = null;
        resolve(answer);
      };
    });
    // The canvas is live during a save, so there may be new work to ask about after it.
    return answer === 'discard' || (answer === 'save' && (await this.save('save')) && this.mayClose());
  }

  /** Makes what the designer sees what the host has: a typed value is committed, and so is a path in progress. */
  #settle(): void {
    try {
      leaveField();
      this.editor.sync();
      if (this.editor.status.tool === 'pen') this.editor.run('enter');
      this.editor.sync();
    } catch (error) {
      // Even with the editor broken, the host's copy can be saved and the window closed.
      this.toasts.fail(error);
    }
  }

  async #write(target: Target, write: (path: string) => Promise<Written>): Promise<Written | undefined> {
    const path = await this.#inDialog(() => host.chooseTarget(target));
    if (!path) return undefined;
    this.#settle();
    return this.toasts.attempt(() => write(path));
  }

  async #inDialog<T>(choose: () => Promise<T>): Promise<T | undefined> {
    if (this.#isChoosing) return undefined;
    this.#isChoosing = true;
    const chosen = await this.toasts.attempt(choose);
    this.#isChoosing = false;
    return chosen;
  }
}
