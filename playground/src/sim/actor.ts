import type { Character, Command, Settings, Vec3 } from 'amble';

import type { Body } from './body.js';
import type { EitherSpace, EitherWorld } from './space.js';

/** What a character is, apart from where. */
export interface Traits {
  settings?: Partial<Settings>;
  mask?: number;
  up?: Vec3;
  side?: Vec3;
}

/** What happens to a character once, before it moves. */
export interface Change extends Traits {
  teleport?: Vec3;
  launch?: Vec3;
  facing?: Vec3;
}

export interface Spawn extends Traits {
  position: Vec3;
}

export interface Intent {
  wish: Vec3;
  jump?: boolean;
  sink?: boolean;
  crouch?: boolean;
  drop?: boolean;
  sprint?: boolean;
  dash?: boolean;
  /** For the game's own moves. */
  buttons?: number;
}

/** Ticks with the same input. */
export interface Stretch {
  ticks: number;
  intent: Intent;
  change?: Change;
}

export const IDLE: Intent = { wish: { x: 0, y: 0, z: 0 } };

const BUTTONS = ['jump', 'sink', 'crouch', 'drop', 'sprint', 'dash'] as const;

const sameIntent = (a: Intent, b: Intent) =>
  a === b ||
  (Object.is(a.wish.x, b.wish.x) &&
    Object.is(a.wish.y, b.wish.y) &&
    Object.is(a.wish.z, b.wish.z) &&
    BUTTONS.every((button) => a[button] === b[button]));

/** A character, with the input that it has had so far. */
export class Actor {
  readonly character: Character<EitherSpace>;
  readonly command: Command<EitherSpace> & Intent;
  readonly script: Stretch[] = [];
  #intent = IDLE;
  #change?: Change;

  constructor(
    world: EitherWorld,
    readonly spawn: Spawn,
  ) {
    const { settings, mask, ...pose } = spawn;
    this.character = world.addCharacter({ ...settings, ...pose, filter: { mask } });
    this.command = { character: this.character, ...IDLE };
  }

  /** Sets its input from the next tick on. */
  steer(intent: Intent): void {
    this.#intent = intent;
    this.command.wish = intent.wish;
    this.command.buttons = intent.buttons;
    for (const button of BUTTONS) this.command[button] = intent[button];
  }

  /** Changes it on the next tick. */
  change(change: Change): void {
    const settings = change.settings && { ...this.#change?.settings, ...change.settings };
    this.#change = { ...this.#change, ...change, ...(settings && { settings }) };
  }

  /** Whether its last move took it into a sensor. */
  entered(sensor: Body): boolean {
    return this.character.events.some(
      ({ kind, collider }) => kind === 'sensor_entered' && collider === sensor.collider,
    );
  }

  /** Adds the coming tick to the script. Returns how many stretches that added. */
  record(): number {
    const last = this.script.at(-1);
    if (last && !this.#change && sameIntent(last.intent, this.#intent)) {
      last.ticks++;
      return 0;
    }
    this.script.push({ ticks: 1, intent: this.#intent, change: this.#change });
    return 1;
  }

  /** Makes the waiting change, in the order of `amble run`. */
  applyChange(): void {
    if (!this.#change) return;
    const { settings, mask, up, side, teleport, launch, facing } = this.#change;
    const { character } = this;
    this.#change = undefined;
    if (settings) character.configure(settings);
    if (mask !== undefined) character.setFilter({ mask });
    if (up) character.setUp(up);
    if (side) (character as unknown as Character).setSide(side);
    if (teleport) character.teleport(teleport);
    if (launch) character.launch(launch);
    if (facing) character.setFacing(facing);
  }
}
