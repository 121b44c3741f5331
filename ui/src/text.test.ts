import { expect, test } from 'vitest';
import { formatNumber, formatShortcut, parseNumber } from './text';

test('numbers are read as designers type them', () => {
  const typed = ['12', ' 1,5 ', '.25', '-3°', '−4', '50 %', '16px', '7.'];
  expect(typed.map(parseNumber)).toEqual([12, 1.5, 0.25, -3, -4, 50, 16, 7]);
});

test('what is not one number is not guessed at', () => {
  expect(['', 'Mixed', '1.2.3', '12 mm', '1e999'].map(parseNumber)).toEqual([null, null, null, null, null]);
});

test('numbers are shown without noise', () => {
  expect([2, 1.5, 0.1 + 0.2, -0.001].map(formatNumber)).toEqual(['2', '1.5', '0.3', '0']);
});

test('shortcuts follow the platform', () => {
  const redo = { key: 'Z', modifiers: { ctrl: true, shift: true, alt: false } };
  expect([formatShortcut(redo, false), formatShortcut(redo, true)]).toEqual(['Ctrl+Shift+Z', '⇧⌘Z']);
});
