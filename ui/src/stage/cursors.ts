// The cursors that CSS lacks.

import type { Cursor } from '../protocol';

const NIB = 'M3 3l11 3 3 8-3 3-8-3zM3 3l6.5 6.5';

function drawn(path: string, hotspot: string): string {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" fill="none" stroke-linecap="round" stroke-linejoin="round">' +
    `<path d="${path}" stroke="#fff" stroke-width="3.5"/><path d="${path}" stroke="#000" stroke-width="1.3"/></svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}") ${hotspot}, crosshair`;
}

const DRAWN: Partial<Record<Cursor, string>> = {
  rotate: drawn('M5 7h3a9 9 0 0 1 9 9v3M8 4L5 7l3 3M14 16l3 3 3-3', '12 12'),
  pen: drawn(NIB, '3 3'),
  'pen-close': drawn(`${NIB}M20 18a2 2 0 1 0 .01 0`, '3 3'),
};

export function cssCursor(cursor: Cursor): string {
  return DRAWN[cursor] ?? cursor;
}
