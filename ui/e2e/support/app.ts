// The real window, as a designer uses it. Input comes from the X server; WebDriver only looks at the page.

import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { onTestFinished, vi } from 'vitest';
import { type Point, answerFileDialog, dragFile, findWindow, focusWindow, movePointer, run, xdotool } from './desktop';
import { Session } from './webdriver';

const WAIT = { timeout: 30_000, interval: 50 };

function program(variable: string): string {
  const path = process.env[variable];
  if (!path) throw new Error(`${variable} is not set: run this through cargo xtask`);
  return path;
}

export async function scratchFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'inkloom-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** Draws an SVG file with resvg, which shares no code with the canvas, into a PNG beside it. */
export async function rasterize(svg: string, width: number): Promise<string> {
  await run(program('INKLOOM_CLI'), ['convert', svg, '--width', String(width), '-o', `${svg}.png`]);
  return `${svg}.png`;
}

export async function readPng(path: string): Promise<PNG> {
  return PNG.sync.read(await readFile(path));
}

export function pixel({ data, width }: PNG, [x, y]: Point): number[] {
  const start = (Math.round(y) * width + Math.round(x)) * 4;
  return [...data.subarray(start, start + 4)];
}

export const labelled = (label: string) => `[aria-label="${label}"]`;

export class App {
  private constructor(
    readonly session: Session,
    readonly folder: string,
    private readonly window: string,
  ) {}

  /** Starts the app with settings of its own, and ends it with the test. */
  static async launch(files: string[] = [], env: Record<string, string> = {}): Promise<App> {
    const folder = await scratchFolder();
    const home = {
      XDG_DATA_HOME: join(folder, 'data'),
      XDG_CONFIG_HOME: join(folder, 'config'),
      XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
    };
    const session = await Session.start(program('INKLOOM_APP'), files, { ...home, NO_AT_BRIDGE: '1', ...env });
    onTestFinished(() => session.stop());
    const app = new App(session, folder, await findWindow('– Inkloom$|^Inkloom$'));
    await app.centreOf(labelled('Canvas'));
    await focusWindow(app.window);
    await app.settle();
    return app;
  }

  /** Starts the app on a drawing with the given text. */
  static async open(svg: string): Promise<{ app: App; path: string }> {
    const path = join(await scratchFolder(), 'drawing.svg');
    await writeFile(path, svg);
    const app = await App.launch([path]);
    await app.waitForText('h1', 'drawing.svg');
    await app.settle();
    return { app, path };
  }

  /** Waits until the page has taken in the input so far, and has drawn it. */
  async settle(): Promise<void> {
    const frames = async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    };
    // WebKit's driver now and then fails to return a script's result, and waiting twice does no harm.
    await vi.waitFor(() => this.session.evaluate(frames), WAIT);
  }

  texts(selector: string): Promise<string[]> {
    const read = (selector: string) =>
      [...document.querySelectorAll(selector)].map((element) =>
        element instanceof HTMLInputElement ? element.value : element.textContent.trim(),
      );
    return this.session.evaluate(read, selector);
  }

  layers(): Promise<string[]> {
    return this.texts('[role="treeitem"]');
  }

  async waitForText(selector: string, text: string): Promise<void> {
    await this.centreOf(selector, text);
  }

  /** The centre of the first element that matches `selector` and holds `text`, once there is one. */
  centreOf(selector: string, text = ''): Promise<Point> {
    const find = (selector: string, text: string) => {
      const found = [...document.querySelectorAll(selector)].find((element) => element.textContent.includes(text));
      if (!found) throw new Error(`no ${selector} holds "${text}" in: ${document.body.innerText}`);
      const { x, y, width, height } = found.getBoundingClientRect();
      return [x + width / 2, y + height / 2] as Point;
    };
    return vi.waitFor(() => this.session.evaluate(find, selector, text), WAIT);
  }

  async hover(at: Point): Promise<void> {
    await movePointer(this.window, at);
    await this.settle();
  }

  async clickAt(at: Point, clicks = 1): Promise<void> {
    await this.hover(at);
    await xdotool('click', '--repeat', clicks, '--delay', 40, 1);
    await this.settle();
  }

  async click(selector: string, text = '', clicks = 1): Promise<void> {
    await this.centreOf(selector, text);
    // A menu is in the page a frame before it is in its place.
    await this.settle();
    await this.clickAt(await this.centreOf(selector, text), clicks);
  }

  async drag(from: Point, ...through: Point[]): Promise<void> {
    await this.hover(from);
    await xdotool('mousedown', 1);
    for (const point of through) await this.hover(point);
    await xdotool('mouseup', 1);
    await this.settle();
  }

  /** Presses keys, as xdotool names them: `ctrl+z`, `Return`. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await xdotool('key', key);
      await this.settle();
    }
  }

  async type(text: string): Promise<void> {
    await xdotool('type', '--', text);
    await this.settle();
  }

  async fill(label: string, text: string): Promise<void> {
    await this.click(`input${labelled(label)}`);
    await this.press('ctrl+a');
    await this.type(text);
    await this.press('Return');
  }

  async drop(file: string): Promise<void> {
    const isOver = async () => (await this.texts('main')).join().includes('Drop an image to vectorize');
    await dragFile(file, this.window, await this.centreOf(labelled('Canvas')), this.folder, isOver);
    await focusWindow(this.window);
  }

  async answerDialog(title: string, path: string): Promise<void> {
    await answerFileDialog(title, path);
    await focusWindow(this.window);
  }

  /** Saves, through the dialog if the document is new, and returns the file's text. */
  async save(path: string, isNew = false): Promise<string> {
    await this.press('ctrl+s');
    if (isNew) await this.answerDialog('Save as', path);
    await vi.waitFor(async () => {
      if ((await this.texts('header')).join().includes('Edited')) throw new Error('the document is not saved');
    }, WAIT);
    return vi.waitFor(() => readFile(path, 'utf8'), WAIT);
  }

  async screenshot(): Promise<PNG> {
    await this.settle();
    return PNG.sync.read(await this.session.screenshot());
  }

  /**
   * Maps the units of a square page, `side` wide, to the window, by finding the page in a screenshot: it is all that
   * differs from the backdrop along a line through the canvas.
   */
  async page(side: number): Promise<(x: number, y: number) => Point> {
    const picture = await this.screenshot();
    const [middle] = await this.centreOf(labelled('Canvas'));
    const row = picture.height * 0.3;
    const backdrop = pixel(picture, [250, row]);
    const isPage = (at: Point) =>
      pixel(picture, at).some((value, index) => Math.abs(value - (backdrop[index] ?? 0)) > 9);
    let left = 250;
    while (left < middle && !isPage([left, row])) left++;
    let top = 0;
    while (top < row && !isPage([left + 20, top])) top++;
    // The page has an edge one pixel wide around it.
    const scale = (2 * (middle - left - 1)) / side;
    return (x, y) => [left + 1 + x * scale, top + 1 + y * scale];
  }
}
