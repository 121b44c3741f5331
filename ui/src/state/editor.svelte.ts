// The wasm editor: messages go in, and once a frame the canvas is drawn and the panels' states come out.

import init, { Workbench } from '../generated/wasm/inkloom_web';
import { type Drawing, type Pixels, host } from '../host';
import { modifiersOf } from '../input';
import type {
  Command,
  CommandInfo,
  DocumentState,
  FitRequest,
  GuideId,
  GuideInfo,
  GuideView,
  LayersState,
  Message,
  Property,
  SelectionState,
  Status,
  Theme,
  Update,
} from '../protocol';
import type { Toasts } from './toasts.svelte';

/** How long input must pause before frames are spent on refining the picture. */
const REST_MS = 100;

type Panels = { [Panel in 'status' | 'document' | 'layers' | 'selection']: NonNullable<Update[Panel]> };

export class Editor {
  status: Status;
  document: DocumentState;
  layers: LayersState;
  selection: SelectionState;
  readonly commands: CommandInfo[] = Workbench.commands();
  readonly canvas: HTMLCanvasElement;
  onGuideAdded: (guide: GuideInfo) => void = () => undefined;
  onFitRequested: (request: FitRequest) => void = () => undefined;

  readonly #workbench: Workbench;
  readonly #toasts: Toasts;
  #guidesAskedFor: GuideId[] = [];
  #isFrameRequested = false;
  #rest: ReturnType<typeof setTimeout> | undefined;
  #atRest = false;

  static async create(toasts: Toasts): Promise<Editor> {
    const canvas = document.createElement('canvas');
    // wgpu takes the context that it finds. Without the preserved buffer, WebKitGTK may show each frame one late.
    canvas.getContext('webgl2', { antialias: false, preserveDrawingBuffer: true });
    await init();
    return new Editor(canvas, await Workbench.create(canvas), toasts);
  }

  private constructor(canvas: HTMLCanvasElement, workbench: Workbench, toasts: Toasts) {
    const first: Panels = workbench.takeUpdate();
    this.status = $state.raw(first.status);
    this.document = $state.raw(first.document);
    this.layers = $state.raw(first.layers);
    this.selection = $state.raw(first.selection);
    this.canvas = canvas;
    this.#workbench = workbench;
    this.#toasts = toasts;
  }

  send(message: Message): void {
    this.#workbench.send(message);
    this.#invalidate();
  }

  run(command: Command): void {
    this.send({ kind: 'command', command });
  }

  set(property: Property, live = false): void {
    this.send({ kind: 'set', property, live });
  }

  commandFor(event: KeyboardEvent): Command | null {
    return Workbench.commandForKey(event.key, event.code, modifiersOf(event));
  }

  /** Throws, and keeps the open document, if the new one can't be shown. */
  open({ text, bundle }: Drawing): void {
    this.sync();
    this.#workbench.open(text, bundle);
    this.#guidesAskedFor = [];
    this.#invalidate();
  }

  setResources(bundle: Uint8Array): void {
    this.#workbench.setResources(bundle);
    this.#invalidate();
  }

  setTheme(theme: Theme): void {
    this.#workbench.setTheme(theme);
    this.#invalidate();
  }

  setGuideView(view: GuideView): void {
    this.#workbench.setGuideView(view);
    this.#invalidate();
  }

  setGuidePixels(id: GuideId, { width, height, rgba }: Pixels): void {
    this.#workbench.setGuidePixels(id, width, height, rgba);
    this.#invalidate();
  }

  resize(width: number, height: number, pixelRatio: number): void {
    this.#workbench.resize(width, height, pixelRatio);
    this.#invalidate();
  }

  /** Brings the panels and the host's copy of the document up to date, without waiting for the next frame. */
  sync(): void {
    const changes = this.#workbench.takeChanges();
    if (changes !== undefined) void this.#toasts.attempt(() => host.mirror(changes));

    const update: Update = this.#workbench.takeUpdate();
    if (update.status) this.status = update.status;
    if (update.document) this.document = update.document;
    if (update.layers) this.layers = update.layers;
    if (update.selection) this.selection = update.selection;
    update.errors.forEach((error) => this.#toasts.fail(error));
    update.document?.guides.forEach((guide) => void this.#toasts.attempt(() => this.#fetchPixels(guide.id)));
    update.addedGuides.forEach(this.onGuideAdded);
    if (update.fit) this.onFitRequested(update.fit);
  }

  async #fetchPixels(id: GuideId): Promise<void> {
    if (this.#guidesAskedFor.includes(id)) return;
    this.#guidesAskedFor.push(id);
    this.setGuidePixels(id, await host.guidePixels(id));
  }

  #invalidate(): void {
    this.#atRest = false;
    clearTimeout(this.#rest);
    this.#requestFrame();
  }

  #requestFrame(): void {
    if (!this.#isFrameRequested) requestAnimationFrame(() => this.#drawFrame());
    this.#isFrameRequested = true;
  }

  #drawFrame(): void {
    this.#isFrameRequested = false;
    this.sync();
    if (!this.#workbench.draw(this.#atRest)) return;
    if (this.#atRest) return this.#requestFrame();
    this.#rest = setTimeout(() => {
      this.#atRest = true;
      this.#requestFrame();
    }, REST_MS);
  }
}
