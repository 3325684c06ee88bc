// Turns keys that are held down into a world's input.
import type { Control, Input } from './shapes';

type Action = 'up' | 'down' | 'left' | 'right' | 'space' | 'shift';

// By the keys' places, so that WASD works on any layout.
const actions: Record<string, Action | undefined> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  KeyW: 'up',
  KeyS: 'down',
  KeyA: 'left',
  KeyD: 'right',
  Space: 'space',
  ShiftLeft: 'shift',
  ShiftRight: 'shift',
};

export const steeringHints: Record<Control, string> = {
  walk: 'Arrows walk · Space makes a noise · Esc hands back',
  drive: 'Arrows drive · Space drifts · Shift for nitro · Esc hands back',
};

export class Steering {
  private readonly down = new Map<string, Action>();

  /** Whether any key is down. */
  get active() {
    return this.down.size > 0;
  }

  /** Whether a key steers. Shift alone does not take an agent over. */
  static uses(event: KeyboardEvent, held: boolean) {
    const action = actions[event.code];
    return action !== undefined && (held || action !== 'shift');
  }

  /** Notes a key going down or up, and gives the new input if that changed anything. */
  press(event: KeyboardEvent, control: Control): Input | undefined {
    const action = actions[event.code];
    const pressed = event.type === 'keydown';
    if (!action || pressed === this.down.has(event.code)) return undefined;
    if (pressed) this.down.set(event.code, action);
    else this.down.delete(event.code);

    const held = new Set(this.down.values());
    const level = (name: Action) => Number(held.has(name));
    const across = level('right') - level('left');
    if (control === 'walk') {
      return { move: { x: across, y: level('down') - level('up') }, noise: pressed && action === 'space' };
    }
    const [drift, nitro] = [held.has('space'), held.has('shift')];
    return { steer: across, throttle: level('up'), brake: level('down'), drift, nitro };
  }

  /** Forgets the keys, and says whether any was down. */
  letGo(): boolean {
    const any = this.active;
    this.down.clear();
    return any;
  }
}
