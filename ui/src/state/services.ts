// The page's long-lived objects, and how components reach them.

import { createContext } from 'svelte';
import { Editor } from './editor.svelte';
import { Encoders } from './encoders.svelte';
import { Files } from './files.svelte';
import { Generator } from './generator.svelte';
import { Preferences } from './preferences.svelte';
import { Toasts } from './toasts.svelte';
import { Tracer } from './tracer.svelte';

export interface Services {
  editor: Editor;
  encoders: Encoders;
  files: Files;
  generator: Generator;
  preferences: Preferences;
  toasts: Toasts;
  tracer: Tracer;
}

export const [useServices, provideServices] = createContext<Services>();

export async function createServices(): Promise<Services> {
  const toasts = new Toasts();
  const preferences = new Preferences();
  const editor = await Editor.create(toasts);
  const encoders = new Encoders(preferences, toasts);
  const generator = new Generator(editor, encoders, toasts);
  const tracer = new Tracer(editor, toasts);
  const files = new Files(editor, generator, tracer, toasts);
  return { editor, encoders, files, generator, preferences, toasts, tracer };
}
