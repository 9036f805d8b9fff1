import type { Space3D } from './3d/types.js';
import type { At } from './backend.js';
import { requireKey, type Core } from './core.js';
import { writeFilter } from './filter.js';
import * as c from './generated/c.js';
import { dataOf, giveMoves, type Move } from './moves.js';
import { defineSettings } from './properties.js';
import { CharacterReport } from './report.js';
import { atMost, onlyKnown, requireLength } from './runtime/arguments.js';
import type { Context } from './runtime/callbacks.js';
import { bytes, memory, NULL, resultSlot, type Ptr } from './runtime/memory.js';
import { hashed, saved, savedIn } from './saving.js';
import type { Appearance } from './smooth.js';
import { hitOrNull } from './surfaces.js';
import type { Filter, Hit, Input, Painter, Space, VectorLike } from './types.js';

/** A new character: any of its settings, and these. */
export type CharacterOptions<S extends Space = Space3D> = c.SettingsInit &
  S['body'] & {
    /** The feet. */
    position?: VectorLike<S>;
    /** Any length; +Y by default. */
    up?: VectorLike<S>;
    filter?: Filter<S>;
    /** Unique among characters; orders ties and names it in saved states. Counts up by default. */
    key?: number;
    userData?: unknown;
  };

/** A crowd's command is an input too. */
const INPUT_KEYS = [...c.Input.keys, 'character'];

/** Writes a filter, and runs `apply`. Its callbacks are kept only if that succeeds. */
function keepFilter<S extends Space>(
  core: Core<S>,
  at: Ptr<'Filter'>,
  filter: Filter<S>,
  apply: () => void,
): Context {
  const context = writeFilter(core, at, filter, (callbacks) => core.keep(callbacks));
  try {
    apply();
    return context;
  } catch (error) {
    core.forget(context);
    throw error;
  }
}

/** Each setting is a property too. `height` reads as the report has it: lower while it crouches. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars
export interface Character<S extends Space = Space3D> extends Omit<c.Settings, 'height'> {
  height: number;
}

/** A body that walks, or is moved, through its world. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- see the static block
export class Character<S extends Space = Space3D> extends CharacterReport<S> {
  /** Yours: say, the object that is drawn for it. */
  userData: unknown;
  readonly key: number;
  #filterContext: Context = NULL;
  #moveContexts: Context[] = [];

  static {
    defineSettings(this.prototype, c.Settings.keys);
  }

  /** @internal */
  static create<S extends Space>(core: Core<S>, options: CharacterOptions<S>): Character<S> {
    const { backend } = core;
    const ownKeys = ['position', 'up', ...backend.bodyKeys, 'filter', 'key', 'userData'];
    onlyKnown(options, [...ownKeys, ...c.Settings.keys]);
    requireKey(options.key);
    const world = core.edit();
    const def = backend.CharacterDef.of({ ...options, filter: undefined });
    c.Settings.write(backend.CharacterDef.get.settings(def), options);
    const id = c.CharacterId.scratch();
    const context = keepFilter(
      core,
      backend.CharacterDef.get.filter(def),
      options.filter ?? {},
      () => backend.characterCreate(world, def, id),
    );
    const character = new Character(core, c.CharacterId.read(id));
    character.#filterContext = context;
    character.userData = options.userData;
    return character;
  }

  /** @internal */
  constructor(core: Core<S>, id: c.CharacterId) {
    super(core, id);
    this.key = Number(core.backend.CharacterDef.get.key(this.#def()));
    core.characters.set(id.index, this);
  }

  /** Runs the walker for one tick: acceleration, gravity, jumping, swimming and the rest. */
  walk(input: Input<S>, dt: number): void {
    const { backend } = this.core;
    onlyKnown(input, INPUT_KEYS, 'input');
    const world = this.core.edit();
    backend.walk(world, this.id, backend.Input.of(input, 'input'), dt, this.walkReport());
  }

  /** Runs the mover alone, under the game's own rules. `dt` is for conveyors and impulses. */
  move(displacement: VectorLike<S>, dt: number): void {
    this.core.backend.move(this.core.edit(), this.id, displacement, dt, this.moveReport());
  }

  /** Puts a solid character where the network says. It shoves and carries others, so call it first. */
  place(position: VectorLike<S>, dt: number): void {
    this.core.backend.place(this.core.edit(), this.id, position, dt, this.moveReport());
  }

  get settings(): Readonly<c.Settings> {
    return Object.freeze(c.Settings.read(this.core.backend.CharacterDef.get.settings(this.#def())));
  }

  /** Changes some settings, and keeps the rest. The feet stay where they are. */
  configure(changes: c.SettingsInit): void {
    const [world, settings] = [this.core.edit(), this.#settingsWith(changes)];
    this.amend(() => c.characterSetSettings(world, this.id, settings));
  }

  /** Changes some settings only if the body then fits, where it is or a little to one side. */
  tryConfigure(changes: c.SettingsInit): boolean {
    const [world, settings, fits] = [this.core.edit(), this.#settingsWith(changes), resultSlot()];
    this.amend(() => c.characterTrySettings(world, this.id, settings, fits));
    return memory().getUint8(fits) !== 0;
  }

  /** Gives it these moves, in place of any that it had. They are planned in order, and are not saved. */
  setMoves(moves: readonly Move<S>[]): void {
    const contexts = giveMoves(this, moves);
    for (const context of this.#moveContexts) this.core.forget(context);
    this.#moveContexts = contexts;
  }

  /** A copy of the numbers that its moves know as `tick.data`. */
  getData(): Float64Array {
    return dataOf(this.getState()).slice();
  }

  /** Changes the first of those numbers. */
  setData(numbers: ArrayLike<number>): void {
    const state = this.getState();
    atMost(numbers, dataOf(state).length, 'data');
    dataOf(state).set(numbers);
    this.setState(state);
  }

  /** Replaces what it meets. */
  setFilter(filter: Filter<S>): void {
    const world = this.core.edit();
    const at = c.Filter.of({});
    const apply = () => c.characterSetFilter(world, this.id, at);
    const context = keepFilter(this.core, at, filter, apply);
    this.core.forget(this.#filterContext);
    this.#filterContext = context;
  }

  get up(): Readonly<S['vector']> {
    const { backend } = this.core;
    return backend.Vector.readInto(backend.CharacterDef.get.up(this.#def()), backend.uniform(0));
  }

  /** Turns the body about its centre. */
  setUp(up: VectorLike<S>): void {
    const world = this.core.edit();
    this.amend(() => this.core.backend.characterSetUp(world, this.id, up));
  }

  /** Turns a box body about up. 3D only. */
  setSide(this: Character, side: c.Vec3Init): void {
    const world = this.core.edit();
    this.amend(() => c.characterSetSide(world, this.id, side));
  }

  /** Puts it somewhere else, and keeps its velocity, ground and timers. */
  setPosition(position: VectorLike<S>): void {
    const world = this.core.edit();
    this.amend(() => this.core.backend.characterSetPosition(world, this.id, position));
  }

  /** Puts it somewhere else, and clears its velocity, ground and timers. */
  teleport(position: VectorLike<S>): void {
    const world = this.core.edit();
    this.amend(() => this.core.backend.characterTeleport(world, this.id, position));
  }

  /** Sets the walker's own velocity. One that points upward takes it off the ground. */
  setVelocity(velocity: VectorLike<S>): void {
    const world = this.core.edit();
    this.amend(() => this.core.backend.characterSetVelocity(world, this.id, velocity));
  }

  /** Adds to its velocity, for knock-back and jump pads. In the air it is not braked or cut short. */
  launch(velocity: VectorLike<S>): void {
    const world = this.core.edit();
    this.amend(() => this.core.backend.characterLaunch(world, this.id, velocity));
  }

  /** Turns it to face along the part of a direction that is across up. */
  setFacing(facing: VectorLike<S>): void {
    const world = this.core.edit();
    this.amend(() => this.core.backend.characterSetFacing(world, this.id, facing));
  }

  /** As it is to be drawn at a fraction of the last tick, from 0 to 1. Pass an old one to reuse it. */
  interpolate(fraction: number, out?: Appearance<S>): Appearance<S> {
    const { backend } = this.core;
    const [world, at] = [this.core.read(), backend.Appearance.scratch()];
    backend.characterInterpolate(world, this.id, fraction, at);
    return out ? backend.Appearance.readInto(at, out) : backend.Appearance.read(at);
  }

  /** Its shape where it is now, without its skin, for casts and overlap tests. */
  get volume(): S['volume'] {
    return this.core.backend.characterVolume(this.core.read(), this.id);
  }

  /** The floor within `range`: how far it could drop until it is a skin above it. */
  floor(range: number, out?: Hit<S>): Hit<S> | null {
    const world = this.core.read();
    const hit = this.core.backend.Hit.scratch();
    this.core.backend.characterFloor(world, this.id, range, hit);
    return hitOrNull(this.core, hit, out);
  }

  /** Draws its body, the contacts of its last move, the floor ray, and a line on its state. */
  draw(painter: Painter<S>): void {
    this.core.backend.drawCharacter(this.core.read(), this.id, this.core.backend.draw(painter));
  }

  /** The small, fixed part that decides its path, for rollback. Pass an old one to reuse it. */
  getState(out = new Uint8Array(this.core.backend.State.byteSize)): Uint8Array<ArrayBuffer> {
    const { backend } = this.core;
    requireLength(out, backend.State.byteSize, 'out');
    const world = this.core.read();
    const state = backend.State.scratch();
    backend.characterGetState(world, this.id, state);
    out.set(bytes().subarray(state, state + out.length));
    return out;
  }

  /** Puts back the fixed part. Settings, and the contacts and sensors that it is in, stay. */
  setState(state: Uint8Array): void {
    const { backend } = this.core;
    requireLength(state, backend.State.byteSize, 'state');
    const world = this.core.edit();
    this.amend(() => backend.characterSetState(world, this.id, savedIn(state)));
  }

  /** All of it, in a versioned form for files and the network, which the C library reads too. */
  save(): Uint8Array<ArrayBuffer> {
    const world = this.core.read();
    return saved((...room) => c.characterSave(world, this.id, ...room));
  }

  /** Restores it from `save`. Its key, user data and callbacks stay. */
  restore(data: Uint8Array): void {
    c.characterRestore(this.core.edit(), this.id, savedIn(data), data.byteLength);
    this.refresh();
  }

  /** A hash of what `save` writes, for peers to compare. */
  hash(): bigint {
    const world = this.core.read();
    return hashed((result) => c.characterHash(world, this.id, result));
  }

  /** Takes it out of the world. */
  destroy(): void {
    c.characterDestroy(this.core.edit(), this.id);
    for (const context of [this.#filterContext, ...this.#moveContexts]) this.core.forget(context);
    this.detach();
  }

  #settingsWith(changes: c.SettingsInit): Ptr<'Settings'> {
    onlyKnown(changes, c.Settings.keys);
    const settings = this.core.backend.CharacterDef.get.settings(this.#def());
    c.Settings.write(settings, changes);
    return settings;
  }

  #def(): At<S, 'CharacterDef'> {
    const { backend } = this.core;
    const world = this.core.read();
    const def = backend.CharacterDef.scratch();
    backend.characterGet(world, this.id, def);
    return def;
  }
}
