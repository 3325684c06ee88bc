import { test as base, expect } from '@playwright/test';
import { Server } from './server';

interface Fixtures {
  /** More arguments for `espalier serve`: `test.use({ serveArgs: ['--dir', '{dir}/project'] })`. */
  serveArgs: string[];
  /** A fresh server whose database holds the examples. Relative URLs lead to it. */
  server: Server;
  /** Console errors that the test provokes on purpose; push patterns to it. Any other fails the test. */
  expectedErrors: RegExp[];
}

const lostConnection = /WebSocket connection to .* failed|net::ERR_/;

export const test = base.extend<Fixtures>({
  serveArgs: [[], { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  expectedErrors: async ({}, use) => use([]),
  server: async ({ serveArgs }, use, info) => {
    const server = await Server.launch(serveArgs);
    await use(server);
    await server.dispose();
    if (info.status !== info.expectedStatus) await info.attach('server', { body: server.output });
    expect(server.output).not.toMatch(/panic( serving|:)|fatal error:/);
  },
  baseURL: async ({ server }, use) => use(server.url),
  context: async ({ context, server, expectedErrors }, use) => {
    const errors: string[] = [];
    context.on(
      'console',
      (message) => message.type() === 'error' && errors.push(`${message.text()} ${message.location().url}`),
    );
    context.on('weberror', (error) => errors.push(error.error().stack ?? error.error().message));
    await use(context);
    const allowed = server.interrupted ? [...expectedErrors, lostConnection] : expectedErrors;
    const unexpected = errors.filter((error) => !allowed.some((pattern) => pattern.test(error)));
    expect(unexpected, "errors in the browser's console").toEqual([]);
  },
});
