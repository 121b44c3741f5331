// Values as the designer reads and types them.

import type { Origin, Shortcut } from './protocol';

const SIGNS: Record<string, string> = { Escape: 'Esc', Delete: 'Del', '-': '−' };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function formatShortcut({ key, modifiers }: Shortcut, mac: boolean): string {
  const name = SIGNS[key] ?? key;
  const held = mac
    ? [modifiers.alt && '⌥', modifiers.shift && '⇧', modifiers.ctrl && '⌘']
    : [modifiers.ctrl && 'Ctrl', modifiers.alt && 'Alt', modifiers.shift && 'Shift'];
  return [...held.filter(Boolean), name].join(mac ? '' : '+');
}

export function formatNumber(value: number): string {
  return String(Number(value.toFixed(2)));
}

/** A number as typed into a field, with a decimal point or comma and perhaps its unit. */
export function parseNumber(text: string): number | null {
  const match = /^\s*([-+−]?(?:\d+[.,]?\d*|[.,]\d+))\s*(?:px|%|°)?\s*$/.exec(text);
  return match?.[1] === undefined ? null : Number(match[1].replace(',', '.').replace('−', '-'));
}

export function formatMegabytes(bytes: number): string {
  return `${Math.max(1, Math.round(bytes / 1e6))} MB`;
}

/** What made a candidate: in a word or two for its card, and in full. */
export function describeOrigin(origin: Origin): { brief: string; full: string } {
  if (origin.kind === 'trace') return { brief: 'Traced', full: 'traced from your image' };
  const names = origin.credits.map(({ name }) => name).join(', ');
  const licensed = origin.credits.map(({ name, license }) => `${name} (${license})`).join(', ');
  if (origin.kind === 'library') return { brief: `Library · ${names}`, full: licensed };
  if (names)
    return { brief: `After ${names}`, full: `generated, but so like an icon in ${licensed} that it is credited` };
  return origin.traced
    ? { brief: 'New · traced', full: 'painted on this machine, then traced' }
    : { brief: 'New', full: 'painted and drawn on this machine' };
}
