import { effect } from '@preact/signals';
import { Project } from '../../ui/project/project';
import type { Link } from '../../ui/project/socket';

/** The real project store on a real websocket, over a network that the test holds up and cuts. */
export class Member {
  readonly project = new Project(() => this.dial());
  readonly notices: string[] = [];
  sentBytes = 0;
  private held: (() => void)[] | undefined;
  private socket: WebSocket | undefined;
  private left = false;

  static async join(): Promise<Member> {
    const member = new Member();
    member.project.onNotice((text) => member.notices.push(text));
    member.project.connect();
    await member.settle();
    return member;
  }

  /** Holds up messages both ways, in order, until `release`. */
  hold() {
    this.held ??= [];
  }

  release() {
    const held = this.held ?? [];
    this.held = undefined;
    for (const deliver of held) deliver();
  }

  /** Drops the connection, and loses whatever was on its way. */
  cut() {
    this.held = undefined;
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.onmessage = null;
    this.socket.close();
  }

  leave() {
    this.left = true;
    this.cut();
  }

  /** Waits until its edits are saved, and it has heard of all that was saved before. */
  async settle() {
    this.release();
    for (let answered = false; !answered; ) {
      await new Promise<void>((resolve) => {
        const stop = effect(() => {
          if (this.project.saveState.value.status === 'saved') queueMicrotask(() => resolve(stop()));
        });
      });
      answered = await this.project.call('history.deleted', {}).then(Boolean, () => false);
    }
  }

  private pass(deliver: () => void) {
    if (this.held) this.held.push(deliver);
    else deliver();
  }

  private dial(): Link {
    const link: Link = { send() {}, close() {}, onopen: null, onmessage: null, onclose: null };
    if (this.left) return link;
    const socket = new WebSocket(`ws://${location.host}/ws`);
    this.socket = socket;
    link.send = (text) => {
      this.sentBytes += String(text).length;
      this.pass(() => socket.readyState === WebSocket.OPEN && socket.send(text));
    };
    socket.onopen = (event) => link.onopen?.call(socket, event);
    socket.onmessage = (event) => this.pass(() => link.onmessage?.call(socket, event));
    socket.onclose = (event) => link.onclose?.call(socket, event);
    return link;
  }
}
