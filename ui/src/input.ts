// What keyboard and pointer events mean, whatever the platform.

import type { Modifiers } from './protocol';

export const IS_MAC = navigator.userAgent.includes('Mac');

export function modifiersOf(event: KeyboardEvent | MouseEvent): Modifiers {
  return { shift: event.shiftKey, alt: event.altKey, ctrl: IS_MAC ? event.metaKey : event.ctrlKey };
}

/** Calls `move` for each step of the drag that `start` begins, and then `end`. */
export function followDrag(
  start: PointerEvent,
  move: (event: PointerEvent) => void,
  end: (event: PointerEvent) => void,
): void {
  const drag = new AbortController();
  const finish = (event: PointerEvent): void => {
    drag.abort();
    end(event);
  };
  start.preventDefault();
  window.addEventListener('pointermove', move, drag);
  window.addEventListener('pointerup', finish, drag);
  window.addEventListener('pointercancel', finish, drag);
}

/** Takes the focus from a field, which commits what was typed there and gives the keys back to the canvas. */
export function leaveField(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}
