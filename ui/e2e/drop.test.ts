import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { App, labelled, pixel, rasterize, readPng } from './support/app';
import { copyImage } from './support/desktop';

const SIDE = 240;
const BADGE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
  <circle cx="12" cy="12" r="10" fill="#f97316"/><path d="M8 7L18 12L8 17Z" fill="#1e293b"/></svg>`;

async function picture(app: App, name: string): Promise<string> {
  await writeFile(join(app.folder, name), BADGE);
  return rasterize(join(app.folder, name), SIDE);
}

const traced = (app: App) => app.centreOf(`${labelled('Fill')}`);

test('a dropped PNG gives paths over their guide, and a moved node is saved', async () => {
  const app = await App.launch();
  const png = await picture(app, 'badge.svg');
  // What follows a PNG's end is ignored by decoders, as its metadata is.
  await writeFile(png, Buffer.concat([await readFile(png), Buffer.from('private note')]));
  await app.drop(png);
  await traced(app);
  await app.waitForText(labelled('Guide'), 'Difference');

  const path = join(app.folder, 'traced.svg');
  const first = await app.save(path, true);
  const guide = Buffer.from(/<inkloom:guide[^>]*>([^<]+)</.exec(first)?.[1] ?? '', 'base64');
  expect(guide.subarray(1, 4).toString()).toBe('PNG');
  expect([guide.includes('private note'), first.includes('badge')]).toEqual([false, false]);
  const before = await readPng(await rasterize(path, SIDE));
  expect([pixel(before, [110, 120]), pixel(before, [195, 120]), pixel(before, [5, 5])[3]]).toEqual([
    [0x1e, 0x29, 0x3b, 255],
    [0xf9, 0x73, 0x16, 255],
    0,
  ]);

  await app.press('Escape');
  const at = await app.page(SIDE);
  await app.press('a');
  await app.clickAt(at(110, 120));
  await app.drag(at(180, 120), at(210, 120));
  await app.save(path);
  expect(pixel(await readPng(await rasterize(path, SIDE)), [190, 120])).toEqual([0x1e, 0x29, 0x3b, 255]);

  await app.press('ctrl+z');
  expect(await app.save(path)).toBe(first);
  await app.press('ctrl+z', 'ctrl+z');
  expect(await app.layers()).toEqual([]);
  expect(await app.save(path)).not.toContain('guide');
});

test('a pasted image is traced, and its guide comes back from the file in all three views', async () => {
  const first = await App.launch();
  onTestFinished(await copyImage(await picture(first, 'badge.svg')));
  await first.press('ctrl+v');
  await traced(first);
  await first.press('ctrl+z');
  const path = join(first.folder, 'guide only.svg');
  expect(await first.save(path, true)).not.toContain('<circle');

  await first.press('ctrl+n');
  await first.waitForText('h1', 'Untitled');
  await first.press('ctrl+o');
  await first.answerDialog('Open', path);
  await first.waitForText('h2', 'Contains a guide');
  const at = await first.page(SIDE);
  const shown = async (x: number) => pixel(await first.screenshot(), at(x, 125)).slice(0, 3);
  const [orange, white] = [
    [0xf9, 0x73, 0x16],
    [255, 255, 255],
  ];

  // 35% of the orange's blue over white is 173.
  await expect.poll(async () => Math.abs(((await shown(45))[2] ?? 0) - 173)).toBeLessThan(3);
  await first.click('button', 'Split');
  expect([await shown(45), await shown(195)]).toEqual([orange, white]);
  await first.click('button', 'Difference');
  expect(await shown(45)).toEqual(await shown(195));
  expect([orange, white, await shown(5)]).not.toContainEqual(await shown(45));
});

test('changed options are previewed, dropped by Escape, and applied in place of the first trace', async () => {
  const app = await App.launch();
  await app.drop(await picture(app, 'badge.svg'));
  await traced(app);
  const at = await app.page(SIDE);
  const shown = async () => pixel(await app.screenshot(), at(60, 90)).slice(0, 3);
  const repaint = async () => {
    await app.click(labelled('Change #f97316'));
    await app.click('[data-popover-content] button[aria-label*="22c55e"]');
    await app.press('Escape');
    await expect.poll(shown).toEqual([0x22, 0xc5, 0x5e]);
  };

  await app.click('button', 'Adjust');
  await repaint();
  await app.press('Escape');
  await expect.poll(shown).toEqual([0xf9, 0x73, 0x16]);

  await app.click(labelled('Reset the palette'));
  await repaint();
  await app.click('button', 'Apply');
  await app.waitForText('button', 'Vectorize');
  const saved = await app.save(join(app.folder, 'green.svg'), true);
  expect([saved.match(/<circle/g)?.length, saved.includes('#22c55e'), saved.includes('#f97316')]).toEqual([
    1,
    true,
    false,
  ]);
});

test('a rough ellipse settles onto the guide', async () => {
  const app = await App.launch();
  await app.drop(await picture(app, 'badge.svg'));
  await traced(app);
  await app.press('ctrl+z', 'Escape', 'o');
  const at = await app.page(SIDE);
  await app.drag(at(28, 14), at(100, 100), at(214, 212));
  await app.click('button', 'Fit to guide');
  await app.waitForText('button', 'Fit to guide');
  const saved = await app.save(join(app.folder, 'fitted.svg'), true);
  const numbers = /<ellipse cx="(.+?)" cy="(.+?)" rx="(.+?)" ry="(.+?)"/.exec(saved)?.slice(1).map(Number);
  expect(numbers).toEqual([120, 120, 100, 100].map((value) => expect.closeTo(value, 0)));
});

test('a file that is no picture is refused by name, and nothing changes', async () => {
  const app = await App.launch();
  await writeFile(join(app.folder, 'page.png'), '<html>404</html>');
  await app.drop(join(app.folder, 'page.png'));
  await app.waitForText('[role="alert"]', 'page.png');
  expect(await app.layers()).toEqual([]);
});
