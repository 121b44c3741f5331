// What a designer waits for, timed by the page's own clock in the real window.

import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { App, labelled, rasterize } from './support/app';
import { copyImage } from './support/desktop';

const PROMPTS = 'anchor,log out,a green apple,solid bell,wifi,pencil,flat colour cat,calendar,truck'.split(',');

const TRAY = labelled('Candidates');
const FOURTH = `${TRAY} button:nth-of-type(4)`;

function report(what: string, times: number[]): void {
  const median = times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;
  process.stdout.write(`window, ${what}: median ${median.toFixed(1)} ms, first ${times[0]?.toFixed(1)} ms\n`);
  expect(times.length).toBeGreaterThan(0);
}

/** From the key going down until the page has an element that matches each selector. A canvas must have ink. */
async function timeKey(app: App, key: string, ...selectors: string[]): Promise<number[]> {
  await app.session.evaluate((selectors) => {
    let pressed = 0;
    addEventListener('keydown', () => (pressed = performance.now()), { capture: true });
    const shows = (element: Element | null) =>
      element instanceof HTMLCanvasElement
        ? element.getContext('2d')?.getImageData(0, 0, element.width, element.height).data.some(Boolean)
        : element;
    const wait = (selector: string) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (!shows(document.querySelector(selector))) return;
          resolve(performance.now() - pressed);
          observer.disconnect();
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      });
    Object.assign(window, { elapsed: Promise.all(selectors.map(wait)) });
  }, selectors);
  await app.press(key);
  return app.session.evaluate(() => Reflect.get(window, 'elapsed'));
}

test.each([
  ['Only the library', { 'four library candidates': FOURTH }],
  ['Only new', { 'the first ink of a guide': `${TRAY} canvas`, 'four new candidates': FOURTH }],
])('describing: %s', async (source, milestones) => {
  const app = await App.launch();
  await app.click(labelled('Where icons come from'));
  await app.click('[role="menuitemradio"]', source);
  await app.click(labelled('Describe an icon'));
  const times: number[][] = [];
  for (const prompt of PROMPTS) {
    await app.press('ctrl+a');
    await app.type(prompt);
    await app.session.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1500)));
    times.push(await timeKey(app, 'Return', ...Object.values(milestones)));
    await app.centreOf(`${TRAY}[aria-busy="false"]`);
    await app.press('Escape');
  }
  for (const [index, milestone] of Object.keys(milestones).entries()) {
    const own = times.map((all) => all[index] ?? NaN);
    report(`Enter to ${milestone}`, own);
  }
});

test.each([384, 3840])('vectorizing %i px', async (side) => {
  const app = await App.launch();
  const svg = join(app.folder, 'icon.svg');
  await copyFile('../assets/icon.svg', svg);
  const release = await copyImage(await rasterize(svg, side));
  const times = [];
  for (let run = 0; run < 3; run++) {
    times.push(...(await timeKey(app, 'ctrl+v', labelled('Fill'))));
    await app.press('ctrl+z', 'ctrl+z');
  }
  report(`paste of a ${side} px picture to its paths`, times);

  await app.press('ctrl+v');
  await app.click('button', 'Adjust');
  await app.session.evaluate(() => document.querySelector<HTMLElement>('input[aria-label="Detail"]')?.focus());
  const changes = [];
  for (let run = 0; run < 3; run++) {
    changes.push(...(await timeKey(app, 'Right', `${labelled('Tracing options')}[data-previewed="true"]`)));
    await app.centreOf(`${labelled('Tracing options')}[aria-busy="false"]`);
    await app.press('Escape');
  }
  release();
  report(`change of detail to the first preview of ${side} px`, changes);
});

test.each([1000, 10_000, 100_000])('dragging among %i paths', async (count) => {
  const columns = Math.ceil(Math.sqrt(count));
  const path = (n: number) =>
    `<path fill="hsl(${n % 360},70%,50%)" d="M${(n % columns) * 10 + 1} ${Math.floor(n / columns) * 10 + 3}c2-3 6-3 8 0s-1 5-4 6s-6-3-4-6z"/>`;
  const paths = Array.from({ length: count }, (_, n) => path(n)).join('\n');
  const { app } = await App.open(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${columns * 10} ${columns * 10}">${paths}</svg>`,
  );
  const [x, y] = await app.centreOf(labelled('Canvas'));
  await app.hover([x, y]);

  // Adds up the time in pointer handlers and animation frames, less what WebGL's own calls take.
  await app.session.evaluate(() => {
    const frames: number[] = [];
    let [spent, began, isMoving] = [0, 0, false];
    const gl = WebGL2RenderingContext.prototype;
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(gl))) {
      if (typeof value !== 'function' || name === 'constructor') continue;
      Reflect.set(gl, name, function (this: unknown, ...args: unknown[]) {
        const start = performance.now();
        const result = value.apply(this, args);
        spent -= performance.now() - start;
        return result;
      });
    }
    addEventListener('pointermove', () => (began = performance.now()), { capture: true });
    addEventListener('pointermove', (event) => {
      isMoving = event.buttons === 1;
      spent = performance.now() - began;
    });
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (callback) =>
      request((time) => {
        const start = performance.now();
        callback(time);
        spent += performance.now() - start;
        if (isMoving && callback.length === 0) frames.push(spent);
        if (callback.length === 0) isMoving = false;
      });
    Object.assign(window, { dragFrames: frames });
  });
  await app.drag([x, y], ...Array.from({ length: 60 }, (_, step): [number, number] => [x + 10 + step * 3, y + step]));
  expect(await app.texts('[role="treeitem"][aria-selected="true"]')).toHaveLength(1);

  // The page's clock ticks in whole milliseconds, so only a mean is finer than that.
  const frames: number[] = await app.session.evaluate(() => Reflect.get(window, 'dragFrames'));
  const mean = frames.reduce((sum, time) => sum + time, 0) / frames.length;
  process.stdout.write(
    `window, a frame of dragging one path among ${count}: mean ${mean.toFixed(2)} ms of ${frames.length}\n`,
  );
});
