/** Keyboard, mouse and gamepad, as one stream of input. */

/** What happens once for each press. */
export type Action = 'camera' | 'debug' | 'fly' | 'respawn' | 'dig' | 'build' | 'material';

/** What is held on one tick. Axes run from -1 to 1. */
export interface Held {
  right: number;
  forward: number;
  turnLeft: number;
  turnUp: number;
  jump: boolean;
  crouch: boolean;
  drop: boolean;
}

export interface Listener {
  act(action: Action): void;
  /** The number of a level, from 0. */
  choose(level: number): void;
  look(left: number, up: number): void;
  zoom(factor: number): void;
}

const KEY_ACTIONS: Record<string, Action | undefined> = {
  KeyV: 'camera',
  KeyG: 'debug',
  KeyF: 'fly',
  KeyR: 'respawn',
  KeyQ: 'dig',
  KeyE: 'build',
  KeyB: 'material',
};
const MOUSE_ACTIONS: Record<number, Action | undefined> = { 0: 'dig', 2: 'build' };

/** Buttons of the standard gamepad layout. */
const PAD = { jump: 0, crouch: 1, drop: 2, up: 12, down: 13, left: 14, right: 15 };
const PAD_ACTIONS = new Map<number, Action>([
  [3, 'camera'],
  [4, 'debug'],
  [5, 'fly'],
  [6, 'build'],
  [7, 'dig'],
  [8, 'respawn'],
  [11, 'material'],
]);

const DEAD_ZONE = 0.15;
const RADIANS_PER_PIXEL = 0.0025;
const ZOOM_PER_NOTCH = 1.1;

/** A stick, scaled so that it starts from 0 at the edge of its round dead zone. */
function stick(x = 0, y = 0): [x: number, y: number] {
  const length = Math.hypot(x, y);
  const gain = length > DEAD_ZONE ? (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
  return [x * gain, y * gain];
}

const isTyping = ({ target }: Event) =>
  target instanceof Element && target.closest('input:not([type=checkbox]), dialog') !== null;

export class Controls {
  readonly #listener: Listener;
  readonly #down = new Set<string>();
  /** Pressed since the last tick, so that the shortest tap still counts. */
  readonly #tapped = new Set<string>();
  #padBefore: boolean[] = [];

  constructor(canvas: HTMLCanvasElement, listener: Listener) {
    this.#listener = listener;
    addEventListener('keydown', (event) => this.#press(event), { capture: true });
    addEventListener('keyup', (event) => this.#release(event), { capture: true });
    addEventListener('blur', () => this.#down.clear());
    this.#watchMouse(canvas);
  }

  /** Reads one tick's input. From the side, the arrows move; otherwise they turn the camera. */
  read(planar: boolean): Held {
    const key = (code: string) => Number(this.#down.has(code) || this.#tapped.has(code));
    const { axes, pressed } = this.#readPad();
    const pad = (button: number) => Number(pressed[button] ?? false);
    const [moveX, moveY] = stick(axes[0], axes[1]);
    const [lookX, lookY] = stick(axes[2], axes[3]);
    const arrowX = key('ArrowRight') - key('ArrowLeft');
    const arrowY = key('ArrowUp') - key('ArrowDown');
    const held = {
      right:
        key('KeyD') - key('KeyA') + pad(PAD.right) - pad(PAD.left) + moveX + (planar ? arrowX : 0),
      forward:
        key('KeyW') - key('KeyS') + pad(PAD.up) - pad(PAD.down) - moveY + (planar ? arrowY : 0),
      turnLeft: -arrowX - lookX,
      turnUp: arrowY - lookY,
      jump: key('Space') + pad(PAD.jump) > 0,
      crouch: key('KeyC') + key('ShiftLeft') + pad(PAD.crouch) > 0,
      drop: key('KeyX') + pad(PAD.drop) > 0,
    };
    this.#tapped.clear();
    return held;
  }

  #readPad(): { axes: readonly number[]; pressed: boolean[] } {
    const pads = navigator.getGamepads().filter((each) => each !== null);
    const pad = pads.find(({ mapping }) => mapping === 'standard') ?? pads[0];
    const pressed = pad?.buttons.map((button) => button.pressed) ?? [];
    for (const [button, action] of PAD_ACTIONS) {
      if (pressed[button] && !this.#padBefore[button]) this.#listener.act(action);
    }
    this.#padBefore = pressed;
    return { axes: pad?.axes ?? [], pressed };
  }

  #press(event: KeyboardEvent): void {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const { code } = event;
    if (/^(Space|Arrow|Key)/.test(code)) event.preventDefault();
    if (event.repeat) return;
    this.#down.add(code);
    this.#tapped.add(code);
    const action = KEY_ACTIONS[code];
    if (action) this.#listener.act(action);
    if (code.startsWith('Digit')) this.#listener.choose(Number(code.at(-1)) - 1);
  }

  #release(event: KeyboardEvent): void {
    // Some browsers press the focused button when the space bar comes up.
    if (this.#down.delete(event.code)) event.preventDefault();
  }

  #watchMouse(canvas: HTMLCanvasElement): void {
    const captured = () => document.pointerLockElement === canvas;
    canvas.addEventListener('mousedown', ({ button }) => {
      const action = MOUSE_ACTIONS[button];
      if (captured() && action) this.#listener.act(action);
      // Where the browser refuses to capture the mouse, dragging still turns the camera.
      if (!captured()) Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
    });
    canvas.addEventListener('mousemove', ({ movementX, movementY, buttons }) => {
      if (!captured() && buttons === 0) return;
      this.#listener.look(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
    });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener(
      'wheel',
      ({ deltaY }) => this.#listener.zoom(ZOOM_PER_NOTCH ** Math.sign(deltaY)),
      { passive: true },
    );
  }
}
