// The page: panels around a canvas. The document and all geometry are in wasm, and the files are with the host.

import '@fontsource-variable/inter';
import './app.css';
import { mount } from 'svelte';
import App from './App.svelte';
import CannotStart from './shell/CannotStart.svelte';
import { createServices } from './state/services';
import { messageOf } from './text';

createServices().then(
  (services) => mount(App, { target: document.body, props: { services } }),
  (error: unknown) => mount(CannotStart, { target: document.body, props: { cause: messageOf(error) } }),
);
