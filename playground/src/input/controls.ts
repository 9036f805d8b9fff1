/** Keyboard, mouse, gamepad and touch, as one stream of input. */

/** What sets off each command: keys by their code, and the buttons of a mouse or a standard pad. */
const BINDINGS = {
  forward: ['KeyW', 'Pad12'],
  back: ['KeyS', 'Pad13'],
  left: ['KeyA', 'Pad14'],
  right: ['KeyD', 'Pad15'],
  lookUp: ['ArrowUp'],
  lookDown: ['ArrowDown'],
  lookLeft: ['ArrowLeft'],
  lookRight: ['ArrowRight'],
  jump: ['Space', 'Pad0'],
  crouch: ['KeyC', 'Pad1'],
  drop: ['KeyX', 'Pad2'],
  sprint: ['ShiftLeft', 'ShiftRight', 'Pad10'],
  // A level has a use for these two, or else for the next two.
  glide: ['KeyQ', 'Mouse0', 'Pad7'],
  dash: ['KeyE', 'Mouse2', 'Pad6'],
  dig: ['KeyQ', 'Mouse0', 'Pad7'],
  build: ['KeyE', 'Mouse2', 'Pad6'],
  material: ['KeyB', 'Pad11'],
  camera: ['KeyV', 'Pad3'],
  debug: ['KeyG', 'Pad4'],
  fly: ['KeyF', 'Pad5'],
  respawn: ['KeyR', 'Pad8'],
  moveStart: ['KeyT', 'Pad9'],
} as const;

export type Command = keyof typeof BINDINGS;

const COMMANDS = Object.keys(BINDINGS) as Command[];

/** The key that a button on the screen stands for. */
export const keyOf = (command: Command): string => BINDINGS[command][0];

export const isBound = (code: string) =>
  Object.values<readonly string[]>(BINDINGS).flat().includes(code);

/** To the right and upward, each from -1 to 1. */
export type Axes = [x: number, y: number];

/** One tick's input. */
export interface Reading {
  move: Axes;
  look: Axes;
  held: Set<Command>;
  /** Those that went down since the tick before. */
  pressed: Set<Command>;
}

export interface Pad {
  axes: readonly number[];
  buttons: readonly { pressed: boolean }[];
}

const DEAD_ZONE = 0.15;

/** A stick, scaled so that it starts from 0 at the edge of its round dead zone. */
function stick(x = 0, down = 0): Axes {
  const length = Math.hypot(x, down);
  const gain = length > DEAD_ZONE ? (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
  return [x * gain, -down * gain];
}

export class Controls {
  /** The stick on the screen, with Y downward as a pad's is. */
  touchStick: Axes = [0, 0];
  findPad: () => Pad | undefined = () => undefined;
  readonly #down = new Set<string>();
  /** Pressed since the last tick, so that the shortest tap still counts. */
  readonly #tapped = new Set<string>();

  press(code: string): void {
    if (!this.#down.has(code)) this.#tapped.add(code);
    this.#down.add(code);
  }

  /** Returns whether it was down. */
  release(code: string): boolean {
    return this.#down.delete(code);
  }

  releaseAll(): void {
    this.#down.clear();
    this.touchStick = [0, 0];
  }

  read(): Reading {
    const axes = this.#pollPad();
    const among = (codes: Set<string>) =>
      COMMANDS.filter((command) => BINDINGS[command].some((code) => codes.has(code)));
    const pressed = new Set(among(this.#tapped));
    const held = new Set([...pressed, ...among(this.#down)]);
    this.#tapped.clear();

    const axis = (less: Command, more: Command) => Number(held.has(more)) - Number(held.has(less));
    const [move, look] = [stick(axes[0], axes[1]), stick(axes[2], axes[3])];
    const touch = stick(...this.touchStick);
    return {
      move: [
        axis('left', 'right') + move[0] + touch[0],
        axis('back', 'forward') + move[1] + touch[1],
      ],
      look: [axis('lookLeft', 'lookRight') + look[0], axis('lookDown', 'lookUp') + look[1]],
      held,
      pressed,
    };
  }

  /** Returns its axes. A pad that is unplugged lets go of its buttons. */
  #pollPad(): readonly number[] {
    const { axes = [], buttons = [] } = this.findPad() ?? {};
    const down = buttons.flatMap(({ pressed }, index) => (pressed ? [`Pad${index}`] : []));
    for (const code of this.#down) {
      if (code.startsWith('Pad') && !down.includes(code)) this.release(code);
    }
    for (const code of down) this.press(code);
    return axes;
  }
}
