import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { App, pixel, rasterize, readPng, scratchFolder } from './support/app';

const drawing = (body: string) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">${body}</svg>`;

test.each(['illustrator', 'inkscape', 'figma', 'sketch'])('the window draws %s.svg as resvg does', async (name) => {
  const { app, path } = await App.open(await readFile(`../crates/document/tests/files/${name}.svg`, 'utf8'));
  const at = await app.page(1);
  const [[left, top], [right]] = [at(0, 0), at(1, 0)];
  const expected = await readPng(await rasterize(path, Math.round(right - left)));
  const onWhite = ([r = 0, g = 0, b = 0, a = 0]: number[]) => [r, g, b].map((value) => 255 - ((255 - value) * a) / 255);

  const strayShare = async () => {
    const shown = await app.screenshot();
    let stray = 0;
    for (let y = 2; y < expected.height - 2; y += 2) {
      for (let x = 2; x < expected.width - 2; x += 2) {
        const got = pixel(shown, [left + x, top + y]);
        const isNear = (dx: number, dy: number) =>
          onWhite(pixel(expected, [x + dx, y + dy])).every((value, index) => Math.abs(value - (got[index] ?? 0)) < 48);
        if (![-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => isNear(dx, dy)))) stray++;
      }
    }
    return (4 * stray) / (expected.width * expected.height);
  };
  await expect.poll(strayShare).toBeLessThan(0.005);
});

test('unsaved work is asked about, and a malformed file leaves it alone', async () => {
  const { app, path } = await App.open(drawing('<rect width="9" height="9"/>'));
  await app.press('ctrl+a', 'ctrl+d');
  await writeFile(join(app.folder, 'broken.svg'), '<svg>\n<g>\n</svg>');
  await app.drop(join(app.folder, 'broken.svg'));
  await app.waitForText('[role="alert"]', "broken.svg: line 3: expected 'g' tag");

  await app.press('ctrl+n');
  await app.click('[role="alertdialog"] button', 'Cancel');
  expect(await app.layers()).toHaveLength(2);
  await app.press('ctrl+n');
  await app.click('[role="alertdialog"] .primary');
  await app.waitForText('h1', 'Untitled');
  expect((await readFile(path, 'utf8')).match(/<rect/g)).toHaveLength(2);
});

test('opening the open file again, and saving when asked, keeps the work', async () => {
  const { app, path } = await App.open(drawing('<rect width="9" height="9"/>'));
  await app.press('ctrl+a', 'ctrl+d');
  await app.drop(path);
  await app.click('[role="alertdialog"] .primary');
  await app.centreOf('[aria-label="Undo"]:disabled');
  expect(await app.layers()).toHaveLength(2);
  expect((await app.save(path)).match(/<rect/g)).toHaveLength(2);
});

test('scripts never run, and an image outside the folder loads only once allowed', async () => {
  const folder = await scratchFolder();
  await mkdir(join(folder, 'art'));
  await writeFile(join(folder, 'outside.svg'), drawing('<rect width="24" height="24" fill="#008080"/>'));
  await rasterize(join(folder, 'outside.svg'), 8);
  const body = `<script>window.ran = true</script><image x="8" y="12" width="8" height="8" href="../outside.svg.png" onload="window.ran = true"/>`;
  await writeFile(join(folder, 'art/linked.svg'), drawing(body));
  const app = await App.launch([join(folder, 'art/linked.svg')]);

  await app.waitForText('[role="status"]', 'outside the drawing');
  const at = await app.page(24);
  const shown = async () => pixel(await app.screenshot(), at(12.5, 16.5));
  expect(await shown()).toEqual([255, 255, 255, 255]);
  await app.click('button', 'Allow');
  await expect.poll(shown).toEqual([0, 128, 128, 255]);
  expect(await app.session.evaluate(() => 'ran' in window)).toBe(false);
});
