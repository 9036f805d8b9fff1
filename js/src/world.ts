import type { At, Backend } from './backend.js';
import { Character, type CharacterOptions } from './character.js';
import { createCollider, type Collider, type ColliderOptions } from './collider.js';
import { Core } from './core.js';
import { CrowdStepper } from './crowd.js';
import { queryFilter } from './filter.js';
import * as c from './generated/c.js';
import { onlyKnown } from './runtime/arguments.js';
import { AmbleError } from './runtime/error.js';
import { memory, resultSlot } from './runtime/memory.js';
import { hashed, saved, savedIn } from './saving.js';
import { createShape, type Shape } from './shape.js';
import { CameraArm, Correction, type CameraArmOptions, type CorrectionOptions } from './smooth.js';
import { blankHit, fillHit, hitOrNull } from './surfaces.js';
import type { Command, Filter, Hit, Painter, Space, VectorLike } from './types.js';

/** Most queries for all hits fit in this many; the rest are asked a second time. */
const USUAL_HIT_COUNT = 32;

/** All that World and World2D have in common. */
export abstract class BaseWorld<S extends Space> {
  /** @internal */
  protected readonly core: Core<S>;
  readonly #crowd: CrowdStepper<S>;

  /** @internal */
  constructor(backend: Backend<S>) {
    this.core = new Core(backend);
    this.#crowd = new CrowdStepper(this.core);
  }

  /** Makes a shape that several colliders can share. */
  createShape(options: S['shape']): Shape<S> {
    return createShape(this.core, options);
  }

  addCollider(options: ColliderOptions<S>): Collider<S> {
    return createCollider(this.core, options);
  }

  /** Adds a character. It is not grounded until its first move. */
  addCharacter(options: CharacterOptions<S> = {}): Character<S> {
    return Character.create(this.core, options);
  }

  /** In the order in which they were added. */
  get colliders(): Collider<S>[] {
    return [...this.core.colliders.values()];
  }

  /** In the order in which they were added. */
  get characters(): Character<S>[] {
    return [...this.core.characters.values()];
  }

  findCollider(key: number): Collider<S> | undefined {
    return this.core.colliders.get(c.colliderFind(this.core.read(), key).index);
  }

  findCharacter(key: number): Character<S> | undefined {
    return this.core.characters.get(c.characterFind(this.core.read(), key).index);
  }

  /** Starts a tick: colliders go where `moveTo` sent them. Call it before the characters move. */
  advance(dt: number): void {
    c.worldAdvance(this.core.edit(), dt);
  }

  /** How many times the world has advanced. */
  get tick(): number {
    return Number(c.worldTick(this.core.read()));
  }

  /** Gives this tick another number, such as a server's. Nothing moves. */
  set tick(tick: number) {
    c.worldSetTick(this.core.edit(), tick);
  }

  /** Makes a point the origin: it is subtracted from the position of every collider and character. */
  shiftOrigin(to: VectorLike<S>): void {
    this.core.backend.worldShiftOrigin(this.core.edit(), to);
    for (const character of this.core.characters.values()) character.refresh();
  }

  /** The sum of the shifts. */
  get origin(): S['vector'] {
    const { backend } = this.core;
    // A 2D vector is the start of a 3D one.
    const at = c.Vec3.of(c.worldOrigin(this.core.read()));
    return backend.Vector.readInto(at as never, backend.uniform(0));
  }

  /** Changes how a material feels to the walker, on every kind of shape. Like shapes, it is not saved. */
  setSurface(material: number, changes: Partial<c.SurfaceDef>): void {
    onlyKnown(changes, c.SurfaceDef.keys);
    const surface = { ...this.surface(material), ...changes };
    c.worldSetSurface(this.core.edit(), material, surface);
  }

  surface(material: number): c.SurfaceDef {
    return c.worldSurface(this.core.read(), material);
  }

  /** Moves many characters at once, with a result that does not depend on their order. */
  stepCrowd(commands: readonly Command<S>[], dt: number): void {
    this.#crowd.step(commands, dt);
  }

  createCameraArm(options: CameraArmOptions = {}): CameraArm<S> {
    return new CameraArm(this.core, options);
  }

  createCorrection(options: CorrectionOptions = {}): Correction<S> {
    return new Correction(this.core, options);
  }

  /** A hit to pass to queries as `out`, so that they fill it and make no new one. */
  createHit(): Hit<S> {
    return blankHit(this.core);
  }

  /** The nearest hit of a ray from `origin` to `origin + displacement`. */
  raycast(
    origin: VectorLike<S>,
    displacement: VectorLike<S>,
    filter?: Filter<S>,
    out?: Hit<S>,
  ): Hit<S> | null {
    const { core } = this;
    const world = core.read();
    const hit = core.backend.Hit.scratch();
    core.backend.raycast(world, origin, displacement, queryFilter(core, filter), hit);
    return hitOrNull(core, hit, out);
  }

  /** The nearest hit of a moving volume. One that starts touching hits only if it moves inward. */
  cast(
    volume: S['volume'],
    displacement: VectorLike<S>,
    filter?: Filter<S>,
    out?: Hit<S>,
  ): Hit<S> | null {
    const { core } = this;
    const world = core.read();
    const hit = core.backend.Hit.scratch();
    const moving = core.backend.volume(volume);
    core.backend.cast(world, moving, displacement, queryFilter(core, filter), hit);
    return hitOrNull(core, hit, out);
  }

  /** The first hit on each owner along the way, nearest first. */
  castAll(volume: S['volume'], displacement: VectorLike<S>, filter?: Filter<S>): Hit<S>[] {
    const { core } = this;
    const world = core.read();
    const moving = core.backend.volume(volume);
    const meets = queryFilter(core, filter);
    return this.#all((hits) => core.backend.castAll(world, moving, displacement, meets, hits));
  }

  /** Whether a volume overlaps anything. Touching is not overlap, and one-way colliders are open. */
  overlaps(volume: S['volume'], filter?: Filter<S>): boolean {
    const { core } = this;
    const world = core.read();
    const answer = resultSlot();
    core.backend.overlaps(world, core.backend.volume(volume), queryFilter(core, filter), answer);
    return memory().getUint8(answer) !== 0;
  }

  /** For each owner that a volume overlaps, the depth and the way out, deepest first. */
  penetrations(volume: S['volume'], filter?: Filter<S>): Hit<S>[] {
    const { core } = this;
    const world = core.read();
    const tested = core.backend.volume(volume);
    const meets = queryFilter(core, filter);
    return this.#all((hits) => core.backend.penetrations(world, tested, meets, hits));
  }

  /** The nearest surface within `range`. Inside a solid the distance is negative. */
  closestPoint(
    point: VectorLike<S>,
    range: number,
    filter?: Filter<S>,
    out?: Hit<S>,
  ): Hit<S> | null {
    const { core } = this;
    const world = core.read();
    const hit = core.backend.Hit.scratch();
    core.backend.closestPoint(world, point, range, queryFilter(core, filter), hit);
    return hitOrNull(core, hit, out);
  }

  /** Each owner that has geometry in a region, in the order of their keys. */
  collidersIn(region: S['region'], filter?: Filter<S>): Hit<S>[] {
    const world = this.core.read();
    const meets = queryFilter(this.core, filter);
    return this.#all((hits) => this.core.backend.collidersIn(world, region, meets, hits));
  }

  /** How far a point is under water, measured along `up` to the surface; 0 if it is dry. */
  waterDepth(point: VectorLike<S>, up: VectorLike<S>, filter?: Filter<S>): number {
    const world = this.core.read();
    const depth = resultSlot();
    this.core.backend.waterDepth(world, point, up, queryFilter(this.core, filter), depth);
    return memory().getFloat64(depth, true);
  }

  /** Draws a wireframe of all geometry that reaches into a region, coloured by role. */
  draw(region: S['region'], painter: Painter<S>): void {
    this.core.backend.drawWorld(this.core.read(), region, this.core.backend.draw(painter));
  }

  /** The moving parts: the tick, the colliders that have moved, and every character. */
  save(): Uint8Array<ArrayBuffer> {
    const world = this.core.read();
    return saved((...room) => c.worldSave(world, ...room));
  }

  /** Restores from `save`, also of another world that was built with the same keys. */
  restore(data: Uint8Array): void {
    const world = this.core.edit();
    const copy = savedIn(data);
    try {
      c.worldRestore(world, copy, data.byteLength);
    } catch (error) {
      const { key, character } = c.worldMissingKey(world);
      if (error instanceof AmbleError && key !== 0n) {
        error.missing = { kind: character ? 'character' : 'collider', key: Number(key) };
        error.message += `: ${key}`;
      }
      throw error;
    }
    for (const character of this.core.characters.values()) character.refresh();
  }

  /** A hash of what `save` writes, for peers to compare. */
  hash(): bigint {
    const world = this.core.read();
    return hashed((result) => c.worldHash(world, result));
  }

  /** Frees the world and all that is in it. The garbage collector cannot do so. */
  dispose(): void {
    if (this.core.disposed) return;
    this.core.dispose();
    this.#crowd.dispose();
  }

  #all(query: (hits: At<S, 'Hits'>) => void, capacity = USUAL_HIT_COUNT): Hit<S>[] {
    const { core } = this;
    const { Hit, Hits } = core.backend;
    const items = Hit.scratch(capacity);
    const hits = Hits.of({ items, capacity, count: 0 });
    query(hits);
    const length = Hits.get.count(hits);
    if (length > capacity) return this.#all(query, length);
    return Array.from({ length }, (_, at) => fillHit(core, Hit.item(items, at), blankHit(core)));
  }
}
