import { batch, computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Asset, AssetOfKind, Kind, Methods, NodeType, Op, Peer, Presence, Problem, Ref, Topics } from '../wire';
import { counted } from '../words';
import { parseJson, stringifyJson } from './json';
import { type Backlog, Replica } from './replica';
import { type Link, type Method, Socket, type Topic } from './socket';
import { type Reverted, UndoStack } from './undo';
import { refKey, share } from './value';

export interface SaveState {
  status: 'connecting' | 'saved' | 'saving' | 'offline' | 'failed';
  /** A sentence for the status bar. */
  text: string;
}

/** An op whose value may be any part of an asset. */
export type EditOp = Omit<Op, 'value'> & { value?: unknown };

export interface EditOptions {
  /** Edits in a row with the same merge key are one undo step: the ticks of one drag on a slider, say. */
  merge?: string;
}

/** The project as this page sees it, and its line to the server. */
export class Project {
  /** True once the assets have arrived. */
  readonly ready = signal(false);
  /** Every asset, by kind and then by name. */
  readonly assets: ReadonlySignal<readonly Asset[]>;
  /** Changes only when an asset is made, deleted or renamed. */
  readonly refs: ReadonlySignal<readonly Ref[]>;
  readonly nodeTypes = signal<readonly NodeType[]>([]);
  readonly problems = signal<readonly Problem[]>([]);
  /** The other open pages. */
  readonly peers = signal<readonly Peer[]>([]);
  readonly saveState = computed(() => this.describeSaving());
  readonly undoLabel: ReadonlySignal<string | undefined>;
  readonly redoLabel: ReadonlySignal<string | undefined>;

  private readonly socket: Socket;
  private readonly replica: Replica;
  private readonly steps: UndoStack;
  private readonly views = new Map<string, ReadonlySignal<Asset | undefined>>();
  private readonly presence = signal<Presence>({ selection: [] });
  private readonly noticeHandlers = new Set<(text: string) => void>();
  private readonly renameHandlers = new Set<(from: Ref, to: Ref) => void>();
  private heldCalls: { after: number; send(): void }[] = [];

  constructor(dial: () => Link, backlog?: Backlog) {
    this.socket = new Socket(dial);
    this.replica = new Replica(this.socket, backlog);
    this.steps = new UndoStack(this.replica);
    this.undoLabel = this.steps.undoLabel;
    this.redoLabel = this.steps.redoLabel;
    this.assets = computed(() => [...this.replica.assets.value.values()].sort(byKindAndName));
    let refs: Ref[] = [];
    this.refs = computed(() => {
      refs = share(
        refs,
        this.assets.value.map(({ kind, name }) => ({ kind, name })),
      );
      return refs;
    });
    this.listen();
  }

  connect(): void {
    this.socket.connect();
  }

  /** An asset, or undefined while there is none. Values never change, and untouched parts keep their identity. */
  asset<K extends Kind>(ref: { kind: K; name: string }): ReadonlySignal<AssetOfKind[K] | undefined> {
    const key = refKey(ref);
    const view = this.views.get(key) ?? computed(() => this.replica.assets.value.get(key));
    this.views.set(key, view);
    return view as ReadonlySignal<AssetOfKind[K] | undefined>;
  }

  all<K extends Kind>(kind: K): AssetOfKind[K][] {
    return this.assets.value.filter((asset) => asset.kind === kind) as AssetOfKind[K][];
  }

  /** Applies ops at once as one undo step, and saves them. */
  edit(label: string, ops: readonly EditOp[], options: EditOptions = {}): void {
    if (ops.length === 0) return;
    // The round trip drops undefined fields, as sending will, and parts the ops from the caller's objects.
    const sent = parseJson(stringifyJson(ops)) as Op[];
    batch(() => this.steps.record(this.replica.add(label, sent), options.merge));
  }

  undo(): Reverted | undefined {
    return this.steps.undo();
  }

  redo(): Reverted | undefined {
    return this.steps.redo();
  }

  /** Calls the server, once it is connected and has the edits made so far. Rejects with a CallError. */
  call<M extends Method>(method: M, params: Methods[M]['params']): Promise<Methods[M]['result']> {
    return new Promise((resolve, reject) => {
      const after = this.replica.unsaved.peek().at(-1)?.seq ?? 0;
      this.heldCalls.push({ after, send: () => this.socket.call(method, params).then(resolve, reject) });
      this.releaseCalls();
    });
  }

  /** Listens to a topic, and returns a function that stops. */
  on<T extends Topic>(topic: T, handler: (data: Topics[T]) => void): () => void {
    return this.socket.on(topic, handler);
  }

  /** Runs handler on each connection, the first included: the server remembers nothing of the last one. */
  onReconnect(handler: () => void): () => void {
    return this.replica.online.subscribe((online) => online && handler());
  }

  /** Hears of edits that were refused or cut short, in words fit for a toast. */
  onNotice(handler: (text: string) => void): void {
    this.noticeHandlers.add(handler);
  }

  /** Hears of each asset that is renamed, by anyone or by an undo, in the same batch as the change. */
  onRename(handler: (from: Ref, to: Ref) => void): void {
    this.renameHandlers.add(handler);
  }

  /** Shows the other pages what this one has open and selected. */
  setPresence(asset: Ref | undefined, selection: Iterable<string>): void {
    const open = asset && { asset: { kind: asset.kind, name: asset.name } };
    this.presence.value = share(this.presence.peek(), { ...open, selection: [...selection] });
  }

  backlog(): Backlog {
    return this.replica.backlog();
  }

  private listen(): void {
    const { replica } = this;
    replica.onNotice = (text) => {
      for (const handler of this.noticeHandlers) handler(text);
    };
    replica.onOps = (ops) => {
      for (const { op, asset, to } of ops) {
        if (op === 'rename' && to) for (const handler of this.renameHandlers) handler(asset, { ...asset, name: to });
      }
    };
    this.on('project.types', (types) => {
      this.nodeTypes.value = share(this.nodeTypes.peek(), types);
    });
    this.on('project.problems', (problems) => {
      this.problems.value = share(this.problems.peek(), problems);
    });
    this.on('project.peers', (peers) => {
      this.peers.value = share(this.peers.peek(), peers);
    });
    replica.online.subscribe((online) => {
      if (online) this.ready.value = true;
      else this.peers.value = [];
    });
    for (const cause of [replica.online, replica.unsaved, replica.failure]) cause.subscribe(() => this.releaseCalls());
    effect(() => {
      if (replica.online.value) this.socket.call('project.presence', this.presence.value).catch(() => {});
    });
  }

  private releaseCalls(): void {
    if (!this.replica.online.peek()) return;
    // While nothing can be saved, calls must still go through.
    const waitingFor = this.replica.failure.peek() ? undefined : this.replica.unsaved.peek()[0]?.seq;
    const held = this.heldCalls;
    const isFree = (call: { after: number }) => waitingFor === undefined || call.after < waitingFor;
    this.heldCalls = held.filter((call) => !isFree(call));
    for (const call of held.filter(isFree)) call.send();
  }

  private describeSaving(): SaveState {
    const count = this.replica.unsaved.value.length;
    const changes = counted(count, 'change');
    const failure = this.replica.failure.value;
    if (!this.ready.value) return { status: 'connecting', text: 'Connecting…' };
    if (!this.replica.online.value) {
      return { status: 'offline', text: count ? `Reconnecting… ${changes} not saved yet` : 'Reconnecting…' };
    }
    if (failure) return { status: 'failed', text: `${changes} not saved, but kept in this page: ${failure}` };
    return count ? { status: 'saving', text: 'Saving…' } : { status: 'saved', text: 'All changes saved' };
  }
}

function byKindAndName(a: Ref, b: Ref): number {
  return a.kind.localeCompare(b.kind) || a.name.localeCompare(b.name);
}
