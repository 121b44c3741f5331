<script lang="ts">
  import { type HsvColor, colord } from 'colord';
  import { clamp, followDrag } from '../input';

  const SWATCHES = '000000 6b7280 ffffff ef4444 f97316 facc15 22c55e 0ea5e9 5b4df2 ec4899'.split(' ');

  let { color, onchange }: { color: string; onchange(color: string, live: boolean): void } = $props();

  /** A grey has no hue and black no saturation, so what was picked is kept for as long as it gives `color`. */
  let picked = $state<HsvColor | null>(null);
  let isPicking = $state(false);
  const hsv = $derived(picked && (isPicking || colord(picked).toHex() === color) ? picked : colord(color).toHsv());

  function pick(change: Partial<HsvColor>, live: boolean): void {
    picked = { ...hsv, ...change };
    isPicking = live;
    onchange(colord(picked).toHex(), live);
  }

  function drag(start: PointerEvent & { currentTarget: HTMLElement }): void {
    const { left, bottom, width, height } = start.currentTarget.getBoundingClientRect();
    const at = ({ clientX, clientY }: PointerEvent): Partial<HsvColor> => ({
      s: clamp((clientX - left) / width, 0, 1) * 100,
      v: clamp((bottom - clientY) / height, 0, 1) * 100,
    });
    pick(at(start), true);
    followDrag(
      start,
      (event) => pick(at(event), true),
      (event) => pick(at(event), false),
    );
  }

  function press(event: KeyboardEvent): void {
    const [s, v] = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, 2], ArrowDown: [0, -2] }[event.key] ?? [];
    if (s !== undefined && v !== undefined) pick({ s: clamp(hsv.s + s, 0, 100), v: clamp(hsv.v + v, 0, 100) }, false);
  }
</script>

<div class="picker" style:--hue="hsl({hsv.h} 100% 50%)">
  <div
    class="area"
    role="slider"
    tabindex="0"
    aria-label="Saturation and brightness"
    aria-valuenow={hsv.s}
    aria-valuetext={color}
    onpointerdown={drag}
    onkeydown={press}
  >
    <span style:left="{hsv.s}%" style:bottom="{hsv.v}%"></span>
  </div>
  <input
    type="range"
    aria-label="Hue"
    max="359"
    value={hsv.h}
    oninput={(event) => pick({ h: event.currentTarget.valueAsNumber }, true)}
    onchange={() => pick({}, false)}
  />
  <div class="swatches">
    {#each SWATCHES as hex (hex)}
      <button aria-label="#{hex}" style:background="#{hex}" onclick={() => onchange(`#${hex}`, false)}></button>
    {/each}
  </div>
</div>

<style>
  .picker {
    display: grid;
    gap: var(--s3);
    width: 232px;
    padding: var(--s3);
  }

  .area {
    position: relative;
    height: 160px;
    border-radius: var(--radius);
    background: linear-gradient(transparent, #000), linear-gradient(to right, #fff, var(--hue));
  }

  span,
  .picker input::-webkit-slider-thumb {
    width: 14px;
    height: 14px;
    border: 2px solid #fff;
    border-radius: 50%;
    background: none;
    box-shadow: 0 0 0 1px rgb(0 0 0 / 0.3);
  }

  span {
    position: absolute;
    margin: -7px;
  }

  .picker input {
    height: 12px;
    border-radius: var(--radius);
    background: linear-gradient(to right, #f00, #ff0, #0f0, #0ff, #00f, #f0f, #f00);
  }

  .swatches {
    display: flex;
    justify-content: space-between;
  }

  button {
    width: 16px;
    height: 16px;
    border-radius: var(--s1);
    box-shadow: inset 0 0 0 1px rgb(128 128 128 / 0.35);
  }
</style>
