import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

// Tests that drive the window share one display and one pointer, so they take turns.
const inWindow = { fileParallelism: false, testTimeout: 180_000, hookTimeout: 90_000 };

export default defineConfig({
  plugins: [svelte()],
  // The page's content security policy allows no inlined fonts.
  build: { assetsInlineLimit: 0, reportCompressedSize: false },
  test: {
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.ts'] } },
      { test: { name: 'e2e', include: ['e2e/*.test.ts'], ...inWindow, expect: { poll: { timeout: 30_000 } } } },
      { test: { name: 'bench', include: ['e2e/*.timing.ts'], ...inWindow } },
    ],
  },
});
