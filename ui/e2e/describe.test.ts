import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { App, labelled, scratchFolder } from './support/app';

const CARDS = `${labelled('Candidates')} button`;

async function describe(app: App, prompt: string): Promise<void> {
  await app.press('slash');
  await app.type(prompt);
  await app.press('Return');
  await app.centreOf(`${CARDS}:nth-of-type(4)`);
}

test('a prompt gives editable icons, which land as one step and are saved with their licence', async () => {
  const app = await App.launch();
  await describe(app, 'rocket');
  const cards = await app.texts(CARDS);
  expect(cards[0]).toMatch(/rocket.*Library/is);

  await app.hover(await app.centreOf(`${CARDS}:nth-of-type(2)`));
  expect(await app.texts('header')).not.toContainEqual(expect.stringContaining('Edited'));
  await app.press('Return');
  await expect.poll(() => app.layers()).toContainEqual(expect.stringMatching(/rocket/i));

  await app.press('ctrl+z');
  expect(await app.layers()).toEqual([]);
  await app.press('ctrl+shift+z', 'ctrl+a');
  await app.fill('X', '5');

  const saved = await app.save(join(app.folder, 'rocket.svg'), true);
  expect(saved).toMatch(/<path [^>]*inkloom:set="[^"]+"[^>]*inkloom:license="[^"]+"/);
  await expect.poll(() => readFile(join(app.folder, 'rocket.NOTICES.txt'), 'utf8')).toMatch(/licen[cs]e/i);
});

test('a new icon is painted, then drawn over its guide, and lands without it', async () => {
  const app = await App.launch();
  await app.click(labelled('Where icons come from'));
  await app.click('[role="menuitemradio"]', 'Only new');
  // The page keeps what its first card showed at each change, since a look from outside could come too late.
  await app.session.evaluate(() => {
    const seen: [ink: number, shapes: number][] = [];
    new MutationObserver(() => {
      const card = document.querySelector('[aria-label="A new icon, being drawn"]');
      const pixels = card?.querySelector('canvas')?.getContext('2d')?.getImageData(0, 0, 48, 48).data;
      const shapes = decodeURIComponent(card?.querySelector('img')?.src ?? '').split('fill=').length - 1;
      if (pixels) seen.push([pixels.filter((level, index) => index % 4 === 3 && level > 0).length, shapes]);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    Object.assign(window, { seen });
  });
  await app.click(labelled('Describe an icon'));
  await app.type('umbrella');
  await app.press('Return');
  await app.waitForText(`${CARDS}:nth-of-type(4)`, 'umbrella');

  const seen = await app.session.evaluate(() => (window as unknown as { seen: [number, number][] }).seen);
  const firstPaths = seen.findIndex(([, shapes]) => shapes > 0);
  expect(new Set(seen.slice(0, firstPaths).map(([ink]) => ink)).size).toBeGreaterThan(2);
  expect(seen[firstPaths]?.[0]).toBeGreaterThan(100);
  expect(await app.texts(CARDS)).toContainEqual(expect.stringContaining('New'));

  await app.press('Return');
  const saved = await app.save(join(app.folder, 'umbrella.svg'), true);
  expect(saved).toMatch(/inkloom:name="umbrella">\s*<(path|circle|rect|ellipse) /);
  expect(saved).not.toContain('inkloom:guide');
  await app.press('ctrl+z');
  expect(await app.layers()).toEqual([]);
});

test('Esc cancels the candidates, and a job that fails leaves the document as it was', async () => {
  const app = await App.launch();
  await describe(app, 'a blue bird');
  await app.press('Escape');
  expect([await app.texts(CARDS), await app.layers()]).toEqual([[], []]);

  await app.session.evaluate((selector) => {
    const input = document.querySelector<HTMLInputElement>(selector);
    if (input) input.value = 'bird '.repeat(1000);
    input?.dispatchEvent(new Event('input', { bubbles: true }));
  }, labelled('Describe an icon'));
  await app.press('Return');
  await app.waitForText('[role="alert"]', 'characters');
  expect(await app.layers()).toEqual([]);
});

test('without the encoders it works, asks once with their size, and downloads only when told to', async () => {
  const asked: string[] = [];
  const hub = createServer((request, response) => {
    asked.push(request.url ?? '');
    response.writeHead(404).end();
  }).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  onTestFinished(() => void hub.close());
  const endpoint = `http://127.0.0.1:${(hub.address() as AddressInfo).port}`;
  const app = await App.launch([], { INKLOOM_MODELS: await scratchFolder(), HF_ENDPOINT: endpoint });

  await describe(app, 'delete');
  await app.waitForText(labelled('Download'), '815 MB');
  await app.click('button', 'No, thanks');
  await app.press('Escape');
  await describe(app, 'camera');
  await app.centreOf(`${labelled('Candidates')}[aria-busy="false"]`);
  expect([await app.texts(labelled('Download')), asked]).toEqual([[], []]);

  await app.click(labelled('Main menu'));
  await app.click('[role="menuitem"]', 'Rank icons');
  await app.click('button', 'Download');
  await app.waitForText('[role="alert"]', '404');
  expect(asked[0]).toContain('siglip');
});
