// The few WebDriver calls that the tests need.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { vi } from 'vitest';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function request<T>(method: string, url: string, body?: unknown): Promise<T> {
  const response = await fetch(url, { method, body: body === undefined ? undefined : JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}: ${value.message}`);
  return value;
}

export class Session {
  private constructor(
    private readonly driver: ChildProcess,
    private readonly url: string,
  ) {}

  static async start(binary: string, args: string[], env: Record<string, string>): Promise<Session> {
    const port = await freePort();
    const driver = spawn('WebKitWebDriver', [`--port=${port}`], {
      env: { ...process.env, ...env, TAURI_WEBVIEW_AUTOMATION: 'true' },
      stdio: 'ignore',
      detached: true,
    });
    const root = `http://127.0.0.1:${port}`;
    await vi.waitFor(() => request('GET', `${root}/status`), { timeout: 20_000 });
    const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': { binary, args } } };
    const { sessionId } = await request<{ sessionId: string }>('POST', `${root}/session`, { capabilities });
    return new Session(driver, `${root}/session/${sessionId}`);
  }

  /** Runs `script` in the page, and waits for its promise if it returns one. It sees only its arguments. */
  evaluate<Args extends unknown[], T>(script: (...args: Args) => T, ...args: Args): Promise<Awaited<T>> {
    return request('POST', `${this.url}/execute/sync`, { script: `return (${script})(...arguments)`, args });
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await request<string>('GET', `${this.url}/screenshot`), 'base64');
  }

  /** Ends the driver, the app and its web process, which share a process group. */
  async stop(): Promise<void> {
    if (this.driver.pid) process.kill(-this.driver.pid, 'SIGKILL');
    await once(this.driver, 'exit');
  }
}
