import { batch, signal } from '@preact/signals';
import type { Change, Op, Snapshot } from '../wire';
import { type Assets, apply } from './apply';
import { CallError, type Socket } from './socket';
import { refKey, share } from './value';

/** An edit made on this page. */
export interface LocalEdit {
  seq: number;
  label: string;
  ops: Op[];
  /** A forecast until the server says what the edit really did. */
  inverse: Op[];
  /** For an undo or a redo, the edit whose inverse it is. */
  reverts?: LocalEdit;
}

/** What a page needs to go on where it left off. */
export interface Backlog {
  client: string;
  seq: number;
  edits: LocalEdit[];
}

const retryMs = 2000;

/**
 * The page's copy of the project: what the server has committed, with this page's unsaved edits on top.
 * Edits go out one at a time, so that none can overtake one that could not be saved.
 */
export class Replica {
  readonly assets = signal<Assets>(new Map());
  readonly unsaved = signal<readonly LocalEdit[]>([]);
  /** True from a connection's snapshot until it drops. */
  readonly online = signal(false);
  /** Why the server cannot save just now. */
  readonly failure = signal<string | undefined>(undefined);
  onNotice: (text: string) => void = () => {};
  onOps: (ops: readonly Op[]) => void = () => {};

  private committed: Assets = new Map();
  private readonly client: string;
  private seq: number;
  private sending = false;

  constructor(
    private readonly socket: Socket,
    backlog?: Backlog,
  ) {
    this.client = backlog?.client ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
    this.seq = backlog?.seq ?? 0;
    this.unsaved.value = backlog?.edits ?? [];
    socket.on('project.snapshot', (snapshot) => this.reset(snapshot));
    socket.on('project.change', (change) => this.receive(change));
    socket.open.subscribe((open) => {
      if (open) socket.call('project.join', { client: this.client }).catch(() => {});
      else this.online.value = false;
    });
  }

  backlog(): Backlog {
    const edits = this.unsaved
      .peek()
      .map((edit) => ({ seq: edit.seq, label: edit.label, ops: opsOf(edit), inverse: [] }));
    return { client: this.client, seq: this.seq, edits };
  }

  /** Shows an edit at once and queues it. */
  add(label: string, ops: Op[], reverts?: LocalEdit): LocalEdit {
    const { assets, inverse } = apply(this.assets.peek(), ops);
    const edit: LocalEdit = { seq: ++this.seq, label, ops, inverse, ...(reverts && { reverts }) };
    batch(() => {
      this.unsaved.value = [...this.unsaved.peek(), edit];
      this.show(assets);
      this.onOps(ops);
    });
    void this.send();
    return edit;
  }

  private async send(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    for (let edit = this.unsaved.peek()[0]; edit && this.online.peek(); edit = this.unsaved.peek()[0]) {
      try {
        await this.socket.call('project.edit', { seq: edit.seq, label: edit.label, ops: opsOf(edit) });
        this.settle(edit.seq);
      } catch (error) {
        await this.fail(edit, error instanceof CallError ? error : new CallError(String(error)));
      }
    }
    this.sending = false;
  }

  private async fail(edit: LocalEdit, error: CallError): Promise<void> {
    if (!error.retry) {
      edit.inverse = [];
      this.settle(edit.seq);
      this.onNotice(`“${edit.label}” was taken back: ${error.message}`);
    } else if (this.online.peek()) {
      this.failure.value = error.message;
      await new Promise((resolve) => setTimeout(resolve, retryMs));
    }
  }

  private reset(snapshot: Snapshot): void {
    // A later page in this tab may have gone on from this one's backlog.
    this.seq = Math.max(this.seq, snapshot.applied);
    this.committed = new Map(snapshot.assets.map((asset) => [refKey(asset), asset]));
    batch(() => {
      this.settle(snapshot.applied);
      this.online.value = true;
    });
    void this.send();
  }

  private receive(change: Change): void {
    const { assets, inverse } = apply(this.committed, change.ops);
    this.committed = assets;
    const mine = this.unsaved.peek().find((edit) => edit.seq === change.seq);
    if (mine) mine.inverse = inverse;
    batch(() => {
      this.settle(change.seq ?? 0);
      if (!mine) this.onOps(change.ops);
    });
    if (mine && change.skipped) {
      const part = change.ops.length > 0 ? 'Part of ' : '';
      this.onNotice(`${part}“${mine.label}” was left out, because someone else has changed the same thing.`);
    }
  }

  /** Forgets the edits up to seq, and lays the rest over what is committed. */
  private settle(seq: number): void {
    const before = this.unsaved.peek();
    const rest = before.filter((edit) => edit.seq > seq);
    for (const edit of before) if (edit.seq <= seq) delete edit.reverts;
    batch(() => {
      if (rest.length < before.length) {
        this.unsaved.value = rest;
        this.failure.value = undefined;
      }
      this.show(apply(this.committed, rest.flatMap(opsOf)).assets);
    });
  }

  private show(next: Assets): void {
    const old = this.assets.peek();
    const shared = new Map([...next].map(([key, asset]) => [key, share(old.get(key), asset)]));
    if (shared.size !== old.size || [...shared].some(([key, asset]) => old.get(key) !== asset))
      this.assets.value = shared;
    // Equal objects that are also identical compare at once from now on.
    if (this.unsaved.peek().length === 0) this.committed = shared;
  }
}

function opsOf(edit: LocalEdit): Op[] {
  return edit.reverts?.inverse ?? edit.ops;
}
