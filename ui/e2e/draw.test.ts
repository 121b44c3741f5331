import { join } from 'node:path';
import { expect, test } from 'vitest';
import { App, labelled, pixel, readPng } from './support/app';

test('shapes are drawn, painted, arranged, saved and exported', async () => {
  const app = await App.launch();
  const at = await app.page(24);

  await app.press('r');
  await app.drag(at(2, 2), at(12, 10));
  await app.fill('Fill colour', '0ea5e9');
  await app.press('o');
  await app.drag(at(8, 6), at(20, 18));
  await app.fill('Fill colour', 'gold');
  await app.press('p');
  await app.clickAt(at(3, 21));
  await app.drag(at(10, 20), at(13, 20));
  await app.clickAt(at(21, 22));
  await app.press('Return', 'v');
  expect(await app.layers()).toEqual(['Path', 'Ellipse', 'Rectangle']);

  await app.click('[role="treeitem"] .clipped', 'Rectangle', 2);
  await app.type('<b>Sky</b> & sea');
  await app.press('Return');
  const [x, y] = await app.centreOf('[role="treeitem"]', 'Path');
  await app.drag(await app.centreOf('[role="treeitem"]', 'Sky'), [x, y - 10]);
  expect(await app.layers()).toEqual(['<b>Sky</b> & sea', 'Path', 'Ellipse']);

  const saved = await app.save(join(app.folder, 'shapes.svg'), true);
  expect(saved).toMatch(
    /<(circle|ellipse) cx="14" cy="12" rx?="6"[^]*<path d="M3 21C[^]*<rect x="2" y="2" width="10" height="8"/,
  );
  expect(saved).toContain('inkloom:name="&lt;b&gt;Sky&lt;/b&gt; &amp; sea"');

  await app.fill('Width of the PNG', '240');
  await app.click('button', 'Export PNG');
  await app.answerDialog('Export PNG', join(app.folder, 'shapes.png'));
  await app.waitForText('[role="status"]', 'Exported shapes.png');
  const exported = await readPng(join(app.folder, 'shapes.png'));
  expect([exported.width, pixel(exported, [115, 95]), pixel(exported, [150, 140])]).toEqual([
    240,
    [0x0e, 0xa5, 0xe9, 255],
    [0xff, 0xd7, 0x00, 255],
  ]);
});

test('moving, scaling, rotating and deleting change only their own element, and undo restores the file', async () => {
  const bar = `<rect x='4' y='10' width='8' height='4' class="bar"/>`;
  const original = `<?xml version="1.0"?>\r\n<!-- kept -->\r\n<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">\r\n\t<style>.bar{fill:teal}</style>\r\n\t<path  d="m18,18h3v3z" class="bar"/>\r\n\t${bar}\r\n</svg>`;
  const { app, path } = await App.open(original);
  const at = await app.page(24);

  await app.drag(at(8, 12), at(10, 8));
  await app.drag(at(14, 10), at(16, 12));
  expect(await app.save(path)).toBe(original.replace(bar, `<rect x='6' y='6' width='10' height='6' class="bar"/>`));

  const [x, y] = at(16, 6);
  await app.drag([x + 9, y - 9], at(11, 1));
  expect(Number.parseFloat((await app.texts(`input${labelled('Rotation')}`))[0] ?? '')).toBeGreaterThan(45);
  await app.press('Delete');
  expect(await app.save(path)).toBe(original.replace(`\r\n\t${bar}`, ''));

  await app.press('ctrl+z', 'ctrl+z', 'ctrl+z', 'ctrl+z');
  expect(await app.save(path)).toBe(original);
});

test('the colour picker is one undo step, and a clicked button leaves the keys with the canvas', async () => {
  const original = '<svg viewBox="0 0 24 24"><rect x="4" y="4" width="9" height="9" fill="#f00" stroke="#000"/></svg>';
  const { app, path } = await App.open(original);
  await app.press('ctrl+a');
  await app.click(labelled('Pick fill colour'));
  await app.settle();
  const [x, y] = await app.centreOf(labelled('Saturation and brightness'));
  await app.drag([x, y], [x + 30, y], [x - 150, y - 100]);
  expect(await app.save(path)).toBe(original.replace('#f00', '#ffffff'));
  await app.press('Escape', 'ctrl+z');
  expect(await app.save(path)).toBe(original);

  await app.click(`${labelled('Stroke corners')} button`, 'Round');
  await app.press('Right', 'space');
  expect(await app.save(path)).toMatch(/x="5" .*stroke-linejoin="round"/);
});
