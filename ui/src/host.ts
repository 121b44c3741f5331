// The host's commands, typed. See src-tauri for what each does.

import { Channel, invoke } from '@tauri-apps/api/core';
import type { Event, GuideId, Incoming, JobRequest, Pasted, Picture, Target, Written } from './protocol';

export interface Drawing {
  text: string;
  bundle: Uint8Array;
}

export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8Array;
}

export interface Job {
  /** No event is reported after this. */
  cancel(): void;
}

/** Whether a job ends with this event. */
export function isLast({ kind }: Event): boolean {
  return kind === 'done' || kind === 'cancelled' || kind === 'failed';
}

let documentCalls: Promise<unknown> = Promise.resolve();

/** The host runs commands side by side, so those whose order matters to its copy of the document queue here. */
function inOrder<T>(command: string, args?: Record<string, unknown>): Promise<T> {
  const call = documentCalls.then(() => invoke<T>(command, args));
  documentCalls = call.catch(() => undefined);
  return call;
}

export const host = {
  launchFiles: (): Promise<Incoming[]> => invoke('launch_files'),
  describeFiles: (paths: string[]): Promise<Incoming[]> => invoke('describe_files', { paths }),
  chooseFile: (picturesOnly: boolean): Promise<Incoming | null> => invoke('choose_file', { picturesOnly }),
  chooseTarget: (target: Target): Promise<string | null> => inOrder('choose_target', { target }),
  adoptDrawing: (): Promise<void> => inOrder('adopt_drawing'),
  mirror: (changes: string): Promise<void> => inOrder('mirror', { changes }),
  save: (path: string, state: number): Promise<Written> => inOrder('save', { path, state }),
  exportPng: (path: string, width: number): Promise<Written> => inOrder('export_png', { path, width }),
  importRaster: (path: string): Promise<Picture> => inOrder('import_raster', { path }),
  paste: (): Promise<Pasted> => inOrder('paste'),
  missingEncoderBytes: (): Promise<number | null> => invoke('missing_encoder_bytes'),

  async allowOutsideLinks(): Promise<Uint8Array> {
    return new Uint8Array(await inOrder<ArrayBuffer>('allow_outside_links'));
  },

  async readDrawing(path: string | null): Promise<Drawing> {
    const reply = await invoke<ArrayBuffer>('read_drawing', { path });
    const length = new DataView(reply).getUint32(0, true);
    const text = new TextDecoder().decode(new Uint8Array(reply, 4, length));
    return { text, bundle: new Uint8Array(reply, 4 + length) };
  },

  async guidePixels(id: GuideId): Promise<Pixels> {
    const reply = await inOrder<ArrayBuffer>('guide_pixels', { id });
    const size = new DataView(reply);
    return { width: size.getUint32(0, true), height: size.getUint32(4, true), rgba: new Uint8Array(reply, 8) };
  },

  startJob(request: JobRequest, report: (event: Event) => void, seed = 0): Job {
    let cancelled = false;
    const deliver = (event: Event): void => {
      if (!cancelled) report(event);
    };
    const events = new Channel(deliver);
    const started = invoke('start_job', { request, seed, events }).catch((error: unknown) =>
      deliver({ kind: 'failed', message: String(error) }),
    );
    return {
      cancel(): void {
        cancelled = true;
        void started.then(() => invoke('cancel_job', { id: events.id }));
      },
    };
  },
};
