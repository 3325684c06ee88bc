import { signal } from '@preact/signals';
import type { Message, Methods, Topics } from '../wire';
import { parseJson, stringifyJson } from './json';

export type Method = keyof Methods;
export type Topic = keyof Topics;

/** A call that the server refused, or that a lost connection cut short. Its message is fit to show. */
export class CallError extends Error {
  constructor(
    message: string,
    /** Nothing was wrong with the call itself. */
    readonly retry = false,
  ) {
    super(message);
  }
}

/** The part of a WebSocket that is used, so that a test can put delays and faults in between. */
export type Link = Pick<WebSocket, 'send' | 'close' | 'onopen' | 'onmessage' | 'onclose'>;

const maxMessageBytes = 32 << 20;
const firstRetryMs = 100;
const longestRetryMs = 2000;
/** The server says something every 15 s. */
const longestSilenceMs = 90_000;

/** A websocket that carries calls and news, and connects again whenever it drops. */
export class Socket {
  readonly open = signal(false);
  private link: Link | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private lastId = 0;
  private retryMs = firstRetryMs;
  private readonly waiting = new Map<number, { resolve(data: unknown): void; reject(error: CallError): void }>();
  private readonly handlers = new Map<string, Set<(data: never) => void>>();

  constructor(private readonly dial: () => Link) {}

  connect(): void {
    const link = this.dial();
    this.link = link;
    link.onopen = () => {
      this.open.value = true;
    };
    link.onmessage = (event) => {
      this.expectNews(link);
      this.receive(parseJson(String(event.data)) as Message);
    };
    link.onclose = () => this.abandon(link);
    this.expectNews(link);
  }

  call<M extends Method>(method: M, params: Methods[M]['params']): Promise<Methods[M]['result']> {
    return new Promise((resolve, reject) => {
      if (!this.open.peek()) throw new CallError('There is no connection to the server.', true);
      const id = ++this.lastId;
      const text = stringifyJson({ id, method, params });
      // The server would hang up on it, and it would be sent again for ever.
      if (text.length > maxMessageBytes / 3 && new Blob([text]).size > maxMessageBytes) {
        throw new CallError(`This is larger than the limit of ${maxMessageBytes >> 20} MiB for one message.`);
      }
      this.waiting.set(id, { resolve: resolve as (data: unknown) => void, reject });
      this.link?.send(text);
    });
  }

  on<T extends Topic>(topic: T, handler: (data: Topics[T]) => void): () => void {
    const handlers = this.handlers.get(topic) ?? new Set();
    this.handlers.set(topic, handlers.add(handler));
    return () => handlers.delete(handler);
  }

  /** A line that died while the computer slept is never reported as closed. */
  private expectNews(link: Link): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.abandon(link), longestSilenceMs);
  }

  private abandon(link: Link): void {
    clearTimeout(this.watchdog);
    link.onopen = link.onmessage = link.onclose = null;
    link.close();
    this.open.value = false;
    const lost = new CallError('The connection to the server was lost.', true);
    for (const call of this.waiting.values()) call.reject(lost);
    this.waiting.clear();
    setTimeout(() => this.connect(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, longestRetryMs);
  }

  private receive({ id, topic, data, error }: Message): void {
    this.retryMs = firstRetryMs;
    if (topic) {
      for (const handler of this.handlers.get(topic) ?? []) handler(data as never);
      return;
    }
    const call = this.waiting.get(id ?? 0);
    this.waiting.delete(id ?? 0);
    if (error) call?.reject(new CallError(error.message, error.retry));
    else call?.resolve(data);
  }
}
