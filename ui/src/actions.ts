// What menus, buttons and keys can do: the editor's own table of commands, and the few that concern files.

import { IS_MAC, modifiersOf } from './input';
import type { Command, Shortcut } from './protocol';
import type { Services } from './state/services';
import { formatShortcut } from './text';

interface FileCommand {
  label: string;
  key: string;
  shift?: boolean;
  run(services: Services): Promise<unknown>;
}

/** Each one's key is held with Ctrl. */
const FILE_COMMANDS = {
  new: { label: 'New', key: 'N', run: ({ files }) => files.startNew() },
  open: { label: 'Open…', key: 'O', run: ({ files }) => files.choose(false) },
  vectorize: { label: 'Vectorize an image…', key: 'K', shift: true, run: ({ files }) => files.choose(true) },
  paste: { label: 'Paste image', key: 'V', run: ({ files }) => files.paste() },
  save: { label: 'Save', key: 'S', run: ({ files }) => files.save('save') },
  saveAs: { label: 'Save as…', key: 'S', shift: true, run: ({ files }) => files.save('saveAs') },
  exportPng: { label: 'Export PNG…', key: 'E', shift: true, run: ({ files }) => files.exportPng() },
} satisfies Record<string, FileCommand>;

type FileCommandId = keyof typeof FILE_COMMANDS;
export type ActionId = Command | FileCommandId;

export interface Action {
  label: string;
  shortcut: string;
  enabled: boolean;
  run(): void;
}

export function actionOf(id: ActionId, services: Services): Action {
  const { editor } = services;
  const keys = (shortcut?: Shortcut): string => (shortcut ? formatShortcut(shortcut, IS_MAC) : '');
  const info = editor.commands.find((command) => command.id === id);
  if (info) {
    const step = id === 'undo' || id === 'redo' ? editor.document[id] : null;
    return {
      label: step ? `${info.label} ${step.toLowerCase()}` : info.label,
      shortcut: keys(info.shortcuts[0]),
      enabled: editor.status.enabled.includes(info.id),
      run: () => editor.run(info.id),
    };
  }
  const { label, key, shift = false, run }: FileCommand = FILE_COMMANDS[id as FileCommandId];
  const shortcut = keys({ key, modifiers: { ctrl: true, shift, alt: false } });
  return { label, shortcut, enabled: true, run: () => void run(services) };
}

export function fileCommandFor(event: KeyboardEvent): FileCommandId | undefined {
  const { ctrl, shift, alt } = modifiersOf(event);
  // On a keyboard with no Latin letters, the key's place stands in for its letter.
  const key = /^[ -~]$/.test(event.key) ? event.key.toUpperCase() : event.code.replace('Key', '');
  const matches = (command: FileCommand): boolean => command.key === key && shift === (command.shift ?? false);
  const ids = Object.keys(FILE_COMMANDS) as FileCommandId[];
  return ctrl && !alt ? ids.find((id) => matches(FILE_COMMANDS[id])) : undefined;
}
