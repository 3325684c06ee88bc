import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { binary } from './build';

/** An asset in its file form; `format` may be left out. */
export type Seed = { kind: string; name: string; [field: string]: unknown };

/** One `espalier serve`, with a folder and a database of its own. */
export class Server {
  /** Where it listens, without a final slash. */
  url = '';
  /** Everything that it has printed. */
  output = '';
  /** Whether it has been stopped during the test, after which the browser reports failed connections. */
  interrupted = false;
  readonly db: string;
  private process: ChildProcess | undefined;

  private constructor(
    readonly dir: string,
    private readonly args: string[],
  ) {
    this.db = path.join(dir, 'espalier.db');
  }

  /** In `args`, `{dir}` stands for the server's folder. */
  static async launch(args: string[] = []): Promise<Server> {
    const dir = await mkdtemp(path.join(tmpdir(), 'espalier-'));
    const server = new Server(
      dir,
      args.map((arg) => arg.replaceAll('{dir}', dir)),
    );
    await server.start();
    return server;
  }

  /** Starts it: on any free port at first, and afterwards on the same one, so that open pages reconnect. */
  async start() {
    // While it was down, another connection may have been lent its port for a moment.
    if (this.url) await expect(() => this.spawn()).toPass({ timeout: 90_000 });
    else await this.spawn();
  }

  private async spawn() {
    const address = this.url ? new URL(this.url).host : '127.0.0.1:0';
    const child = spawn(binary, ['serve', '--no-open', '--addr', address, '--db', this.db, ...this.args], {
      cwd: this.dir,
    });
    this.process = child;
    this.url = await new Promise<string>((resolve, reject) => {
      let printed = '';
      const read = (chunk: Buffer) => {
        this.output += chunk;
        printed += chunk;
        const url = /(http:\/\/127\.0\.0\.1:\d+)\D/.exec(printed)?.[1];
        if (url) resolve(url);
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.on('error', reject);
      child.on('close', () => reject(new Error(`The server did not start:\n${printed}`)));
    });
  }

  async stop(signal: NodeJS.Signals = 'SIGINT') {
    const child = this.process;
    this.interrupted = true;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, 'close');
  }

  get pid() {
    return this.process?.pid;
  }

  async restart(signal?: NodeJS.Signals) {
    await this.stop(signal);
    await this.start();
  }

  async dispose() {
    await this.stop('SIGKILL');
    await rm(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Creates or replaces assets. */
  async put(...assets: Seed[]) {
    for (const asset of assets) {
      const body = JSON.stringify({ format: 1, ...asset });
      const response = await this.request(asset.kind, asset.name, { method: 'PUT', body });
      const answer = await response.text();
      if (!response.ok) throw new Error(`Saving ${asset.kind} ${asset.name} gave ${response.status}: ${answer}`);
    }
  }

  /** Reads an asset as it is saved, or undefined. After an action in the page, call it inside `expect.poll`. */
  async get<T = Seed>(kind: string, name: string): Promise<T | undefined> {
    const response = await this.request(kind, name, {});
    const text = await response.text();
    return response.ok ? (JSON.parse(text) as T) : undefined;
  }

  /** Runs another `espalier` command in the server's folder. It rejects unless the exit status is 0. */
  command(...args: string[]) {
    return promisify(execFile)(binary, args, { cwd: this.dir, maxBuffer: 1 << 28 });
  }

  private request(kind: string, name: string, init: RequestInit) {
    // A kept connection would be dead after a restart.
    const headers = { 'content-type': 'application/json', connection: 'close' };
    return fetch(`${this.url}/api/assets/${kind}/${encodeURIComponent(name)}`, { ...init, headers });
  }
}
