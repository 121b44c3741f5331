<!-- Holds the editor's canvas, and turns what the pointer does on it into messages. -->
<script lang="ts">
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import { clamp, leaveField, modifiersOf } from '../input';
  import type { Button, Modifiers } from '../protocol';
  import { useServices } from '../state/services';
  import { cssCursor } from './cursors';

  const BUTTONS: Button[] = ['left', 'middle', 'right'];
  /** Presses this close in time and place are a double click. Pointer events don't count clicks themselves. */
  const DOUBLE_CLICK = { ms: 400, pixels: 4 };
  /** A pinch reports a few pixels at a time and a wheel's notch many: the cap keeps a notch to about a quarter. */
  const ZOOM = { perPixel: 0.01, mostPixels: 24 };
  const LINE_PIXELS = 16;

  const { editor, generator } = useServices();
  let width = $state(0);
  let height = $state(0);
  let last = { time: -Infinity, x: 0, y: 0, clicks: 0 };

  $effect(() => {
    if (width > 0 && height > 0) editor.resize(width, height, devicePixelRatio.current ?? 1);
  });

  function at(event: MouseEvent): { x: number; y: number; modifiers: Modifiers } {
    const { left, top } = editor.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top, modifiers: modifiersOf(event) };
  }

  function press(event: PointerEvent & { currentTarget: Element }): void {
    const button = BUTTONS[event.button];
    if (!button) return;
    leaveField();
    if (button === 'left' && generator.isOpen) generator.choose(null);
    event.currentTarget.setPointerCapture(event.pointerId);
    const { x, y, modifiers } = at(event);
    const isRepeat =
      event.timeStamp - last.time < DOUBLE_CLICK.ms && Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK.pixels;
    last = { time: event.timeStamp, x, y, clicks: isRepeat ? last.clicks + 1 : 1 };
    editor.send({ kind: 'pointerDown', x, y, button, modifiers, clicks: last.clicks });
  }

  function turn(event: WheelEvent): void {
    event.preventDefault();
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    const [dx, dy] = [event.deltaX * scale, event.deltaY * scale];
    if (event.ctrlKey || event.metaKey) {
      const { x, y } = at(event);
      editor.send({
        kind: 'zoom',
        x,
        y,
        factor: Math.exp(-clamp(dy, -ZOOM.mostPixels, ZOOM.mostPixels) * ZOOM.perPixel),
      });
    } else {
      editor.send(event.shiftKey && dx === 0 ? { kind: 'pan', dx: dy, dy: 0 } : { kind: 'pan', dx, dy });
    }
  }
</script>

<div
  role="application"
  aria-label="Canvas"
  style:cursor={cssCursor(editor.status.cursor)}
  bind:clientWidth={width}
  bind:clientHeight={height}
  onpointerdown={press}
  onpointermove={(event) => editor.send({ kind: 'pointerMove', ...at(event) })}
  onpointerup={(event) => editor.send({ kind: 'pointerUp', ...at(event) })}
  onpointercancel={() => editor.send({ kind: 'pointerCancel' })}
  onpointerleave={() => editor.send({ kind: 'pointerLeave' })}
  onwheel={turn}
  {@attach (element) => element.append(editor.canvas)}
></div>

<style>
  div {
    height: 100%;
    touch-action: none;
  }

  div :global(canvas) {
    display: block;
    width: 100%;
    height: 100%;
  }
</style>
