// The small guides that a model paints, as they arrive in a job's events.

import type { Pixels } from './host';
import type { Painting } from './protocol';

export function pixelsOf(painting: Painting): Pixels {
  const rgba = Uint8Array.from(atob(painting), (byte) => byte.charCodeAt(0));
  const side = Math.sqrt(rgba.length / 4);
  return { width: side, height: side, rgba };
}

/** As an image, markup can't script or style the page. */
export function imageOf(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
