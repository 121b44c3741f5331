// The X display: a real pointer and keyboard, which reach the system's dialogs as well as the page.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { vi } from 'vitest';

export type Point = [x: number, y: number];

export const run = promisify(execFile);

export async function xdotool(...words: (string | number)[]): Promise<string> {
  return (await run('xdotool', words.map(String))).stdout.trim();
}

export function findWindow(title: string): Promise<string> {
  return vi.waitFor(() => xdotool('search', '--onlyvisible', '--limit', 1, '--name', title), { timeout: 30_000 });
}

/** There is no window manager to do this. */
export async function focusWindow(id: string): Promise<void> {
  await xdotool('windowfocus', '--sync', id);
}

export async function movePointer(window: string, [x, y]: Point): Promise<void> {
  await xdotool('mousemove', '--window', window, Math.round(x), Math.round(y));
}

/** Types a path into the file dialog called `title`, and confirms it. */
export async function answerFileDialog(title: string, path: string): Promise<void> {
  const dialog = await findWindow(`^${title}$`);
  const isOpen = async () => (await xdotool('search', '--onlyvisible', '--name', `^${title}$`).catch(() => '')) !== '';
  await focusWindow(dialog);
  // GTK gives no sign of being ready for keys, or of having checked the name that was typed.
  await sleep(1000);
  await xdotool('key', 'ctrl+l', 'ctrl+a', 'type', '--delay', 25, path);
  for (let attempt = 0; attempt < 10 && (await isOpen()); attempt++) {
    await sleep(500);
    if (await isOpen()) await xdotool('key', '--window', dialog, 'Return').catch(() => '');
    await sleep(500);
  }
}

/** Drags `file` out of another program's window, and lets go of it over `window` once `isOver` says so. */
export async function dragFile(
  file: string,
  window: string,
  to: Point,
  scratch: string,
  isOver: () => Promise<unknown>,
) {
  const program = join(scratch, 'drag-source');
  const flags = (await run('pkg-config', ['--cflags', '--libs', 'gtk+-3.0'])).stdout.trim().split(/\s+/);
  await run('cc', [join(import.meta.dirname, 'drag-source.c'), '-o', program, ...flags]);
  const source = spawn(program, [pathToFileURL(file).href], { stdio: 'ignore' });
  const ended = once(source, 'exit');
  await movePointer(await findWindow('^Drag source$'), [20, 20]);
  await xdotool('mousedown', 1);
  let step = 0;
  await vi.waitFor(
    async () => {
      await movePointer(window, [to[0] + (step++ % 5), to[1]]);
      if (!(await isOver())) throw new Error('the window has not noticed the drag');
    },
    { timeout: 30_000 },
  );
  await xdotool('mouseup', 1);
  await ended;
}

/** Holds `file` on the clipboard, as a PNG, until the returned function is called. */
export async function copyImage(file: string): Promise<() => void> {
  const owner = spawn('xclip', ['-quiet', '-selection', 'clipboard', '-t', 'image/png', file]);
  await once(owner.stderr, 'data');
  return () => void owner.kill();
}
