// Values as the designer reads and types them.

import type { Shortcut } from './protocol';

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
