/** Moves of a game's own. */
import type { Space3D } from './3d/types.js';
import type { Character } from './character.js';
import type { Core } from './core.js';
import * as c from './generated/c.js';
import { isObject, requireArray, requireFunction } from './runtime/arguments.js';
import { guarded, type Context } from './runtime/callbacks.js';
import { invalid } from './runtime/error.js';
import { live } from './runtime/live.js';
import { beginCall, bytes, NULL, type Ptr } from './runtime/memory.js';
import { readOwner } from './surfaces.js';
import type { Owner, Space } from './types.js';

/**
 * A move or a mode. It may be asked more than once for a tick, so it keeps what it must remember in
 * `tick.data`, which is saved, hashed and rolled back.
 */
export interface Move<S extends Space = Space3D> {
  /**
   * Before the body moves. A move only changes the tick. A mode also sets `travel`, and returns
   * true: no later move is then planned, the built-in ones included.
   */
  plan?(tick: Tick<S>): unknown;
  /** After the body has moved, whoever planned that. */
  after?(tick: Tick<S>): void;
}

type Touched<S extends Space> = Owner<S> & { material: number };
export type TickHit<S extends Space = Space3D> = Omit<c.TickHit, 'surface'> & Touched<S>;
export type TickContact<S extends Space = Space3D> = Omit<c.Contact, 'surface'> & Touched<S>;
export type Ledge<S extends Space = Space3D> = Omit<c.Ledge, 'owner'> & Owner<S>;

type Fields = Omit<c.Tick, 'character' | 'settings' | 'input' | 'state' | 'contacts'>;

/**
 * One tick of one walker, or one part of a long tick. Its vectors are in the body's frame, and have
 * a z in 2D too: +Y is up, +X is its side, and the origin is its feet. They are live: assign to
 * `tick.velocity.y`, and copy one to keep it.
 */
export type Tick<S extends Space = Space3D> = Fields & TickCalls<S>;

const DATA = c.State.fields.find(({ key }) => key === 'data') ?? { start: 0, end: 0 };

/** The game's own part of a state's bytes, as numbers. */
export const dataOf = (state: Uint8Array<ArrayBuffer>) =>
  new Float64Array(state.buffer, state.byteOffset + DATA.start, (DATA.end - DATA.start) / 8);

let present: Ptr<'Tick'> = NULL;

function lent(): Ptr<'Tick'> {
  if (present === NULL) throw invalid('tick', 'may be used only during plan or after');
  return present;
}

function call(): Ptr<'Tick'> {
  beginCall();
  return lent();
}

/** AMBLE_CHARACTER_BODY. */
const CHARACTER_BODY = 2n ** 64n - 1n;

const HERE = { x: 0, y: 0, z: 0 };

/** A copy, since a view of WebAssembly's memory would go dead if a probe made that grow. */
const dataBytes = new Uint8Array(DATA.end - DATA.start);

class TickCalls<S extends Space> {
  /** @internal */
  core!: Core<S>;
  character!: Character<S>;
  readonly settings = live(
    c.Settings,
    () => c.Tick.get.settings(lent()),
    false,
  ) as Readonly<c.Settings>;
  /** Its vectors are in world axes. */
  readonly input = live(c.Input, () => c.Tick.get.input(lent()), false) as Readonly<c.Input>;
  /** For its timers. Its position, ground and velocities are brought up to date after the whole tick. */
  readonly state = live(c.State, () => c.Tick.get.state(lent())) as Omit<
    c.State,
    'data' | 'groundPose' | 'groundPart'
  >;
  /** The game's own numbers. They start as zero. */
  readonly data = new Float64Array(dataBytes.buffer);

  /** Those of the whole tick so far, in world axes. */
  get contacts(): TickContact<S>[] {
    const { contacts, contactCount } = c.Tick.get;
    return Array.from({ length: contactCount(lent()) }, (_, index) => {
      const at = c.Contact.item(contacts(lent()), index);
      const { kind, point, normal } = c.Contact.read(at);
      return { kind, point, normal, ...this.#touched(c.Contact.get.surface(at)) };
    });
  }

  /** The feet in the world, as they are now. */
  get position(): c.Vec3 {
    return c.tickPosition(call());
  }

  /** Whether a flag of the state is set, or was `before` those of the modes were cleared. */
  hasFlag(flag: c.StateFlag, before = false): boolean {
    const flags = before ? c.Tick.get.flagsBefore(lent()) : this.state.flags;
    return (flags & BigInt(c.StateFlag.value(flag, 'flag'))) !== 0n;
  }

  setFlag(flag: c.StateFlag, on = true): void {
    if (this.hasFlag(flag) !== on) this.state.flags ^= BigInt(c.StateFlag.value(flag, 'flag'));
  }

  /** The horizontal velocity approaches `wish` × `topSpeed` at `accel`, and sets that part of `travel`. */
  steer(): void {
    c.tickSteer(call());
  }

  /** Sets the vertical velocity and travel under `gravity`, exactly. */
  fall(): void {
    c.tickFall(call());
  }

  /** Takes off at a speed, as a jump of its own. */
  jump(speed: number): void {
    c.tickJump(call(), speed);
  }

  /** Crouches, or stands if there is room. Returns whether it now is as asked. */
  crouch(crouch = true): boolean {
    return c.tickCrouch(call(), crouch);
  }

  /** Moves the body at once, as far as there is room. That adds no velocity. */
  shift(offset: c.Vec3Init): void {
    c.tickShift(call(), offset);
  }

  /** Goes along with what a probe found, for this tick. False if it is gone. */
  hold({ key, body = 0, character }: Pick<Owner<S>, 'key'> & Partial<Owner<S>>): boolean {
    return c.tickHold(call(), key, character ? CHARACTER_BODY : body);
  }

  /** What the body would meet on its way along a displacement. */
  sweep(displacement: c.Vec3Init, from: c.Vec3Init = HERE): TickHit<S> | null {
    const [tick, hit] = [call(), c.TickHit.scratch()];
    return c.tickSweep(tick, from, displacement, hit) ? this.#hit(hit) : null;
  }

  /** The nearest wall within `reach` that faces against a direction; with one of zero, any way. */
  findWall(direction: c.Vec3Init, reach: number): TickHit<S> | null {
    const [tick, hit] = [call(), c.TickHit.scratch()];
    return c.tickWall(tick, direction, reach, hit) ? this.#hit(hit) : null;
  }

  /** The walkable top of a wall that it touches, if that is at most `reach` above its feet. */
  findLedge(direction: c.Vec3Init, reach: number, from: c.Vec3Init = HERE): Ledge<S> | null {
    const [tick, at] = [call(), c.Ledge.scratch()];
    if (!c.tickLedge(tick, from, direction, reach, at)) return null;
    const { point, inward, crouched } = c.Ledge.read(at);
    return { point, inward, crouched, ...readOwner(this.core, c.Ledge.get.owner(at)) };
  }

  /** The ladder that it overlaps. One that is `holding` reaches a little above the top. */
  findLadder(holding = false, from: c.Vec3Init = HERE): c.Ladder | null {
    const [tick, at] = [call(), c.Ladder.scratch()];
    return c.tickLadder(tick, from, holding, at) ? c.Ladder.read(at) : null;
  }

  /** How far the axis of a standing body is past a drop, and the way out. */
  overhang(): { distance: number; outward: c.Vec3 } {
    const [tick, outward] = [call(), c.Vec3.scratch()];
    return { distance: c.tickOverhang(tick, outward), outward: c.Vec3.read(outward) };
  }

  toBody(vector: c.Vec3Init): c.Vec3 {
    return c.tickToBody(call(), vector);
  }

  toWorld(vector: c.Vec3Init): c.Vec3 {
    return c.tickToWorld(call(), vector);
  }

  #touched(at: Ptr<'Surface'>): Touched<S> {
    return {
      material: c.Surface.get.material(at),
      ...readOwner(this.core, c.Surface.get.owner(at)),
    };
  }

  #hit(at: Ptr<'TickHit'>): TickHit<S> {
    const { distance, point, normal, velocity } = c.TickHit.read(at);
    return { distance, point, normal, velocity, ...this.#touched(c.TickHit.get.surface(at)) };
  }
}

/** One serves every move, since no character can move inside a callback. */
let shared: object | undefined;

function lendTick<S extends Space>(
  character: Character<S>,
  at: Ptr<'Tick'>,
  use: (tick: Tick<S>) => unknown,
) {
  shared ??= Object.seal(
    Object.defineProperties(new TickCalls(), Object.getOwnPropertyDescriptors(live(c.Tick, lent))),
  );
  const tick = Object.assign(shared as Tick<S>, { core: character.core, character });
  const data = c.Tick.get.state(at) + DATA.start;
  dataBytes.set(bytes().subarray(data, data + dataBytes.length));
  present = at;
  const answer = guarded(() => use(tick), false);
  present = NULL;
  bytes().set(dataBytes, data);
  return answer ? 1 : 0;
}

/** Gives a character its moves. Returns their contexts. */
export function giveMoves<S extends Space>(
  character: Character<S>,
  moves: readonly Move<S>[],
): Context[] {
  for (const move of requireArray(moves, 'moves')) {
    const { plan, after } = (isObject(move) ? move : {}) as Record<string, unknown>;
    if (plan !== undefined || after === undefined) requireFunction(plan, 'plan');
    if (after !== undefined) requireFunction(after, 'after');
  }
  const { core } = character;
  const world = core.edit();
  const first = c.CustomMove.scratch(moves.length);
  const contexts = moves.map((move, index) => {
    const context = core.keep({
      plan: (_, at) => lendTick(character, at, (tick) => move.plan?.(tick)),
      after: (_, at) => void lendTick(character, at, (tick) => move.after?.(tick)),
    });
    c.CustomMove.write(c.CustomMove.item(first, index), { context });
    c.jsHookMove(c.CustomMove.item(first, index), 'plan' in move, 'after' in move);
    return context;
  });
  try {
    c.characterSetMoves(world, character.id, first, moves.length);
    return contexts;
  } catch (error) {
    for (const context of contexts) core.forget(context);
    throw error;
  }
}
