import type { At } from './backend.js';
import type { Core } from './core.js';
import * as c from './generated/c.js';
import { AmbleError } from './runtime/error.js';
import { allocate, bytes, free, NULL } from './runtime/memory.js';
import { blankGround, fillGround, readContact, readOwner, readPush } from './surfaces.js';
import type { CharacterEvent, Contact, Ground, Push, Space } from './types.js';

const NONE: readonly never[] = Object.freeze([]);

/**
 * What can be read of a character: where it is, and what happened in its last move. The report stays
 * in WebAssembly's memory and each getter decodes its own part, so what is not read costs nothing.
 */
export abstract class CharacterReport<S extends Space> {
  readonly kind = 'character';
  /** @internal */
  readonly core: Core<S>;
  /** @internal */
  readonly id: c.CharacterId;
  #report: At<S, 'WalkResult'>;
  /** The mover alone wrote last, so the walker's part of the report is out of date. */
  #onlyMoved = false;
  readonly #position: S['vector'];
  #velocity?: S['vector'];
  #eye?: S['vector'];
  #ground?: Ground<S>;

  /** @internal */
  constructor(core: Core<S>, id: c.CharacterId) {
    this.core = core;
    this.id = id;
    this.#report = allocate(core.backend.WalkResult.byteSize) as At<S, 'WalkResult'>;
    this.#position = core.backend.uniform(0);
    this.refresh();
  }

  /** The feet. The object is reused: copy it to keep it. */
  get position(): Readonly<S['vector']> {
    const { Vector, MoveResult } = this.core.backend;
    return Vector.readInto(MoveResult.get.position(this.#move), this.#position);
  }

  /** The walker's own velocity, without that of its ground. The object is reused. */
  get velocity(): Readonly<S['vector']> {
    const { backend } = this.core;
    this.#velocity ??= backend.uniform(0);
    return backend.Vector.readInto(backend.WalkResult.get.velocity(this.#walk), this.#velocity);
  }

  /** Where the camera goes, with the smoothing of steps if that is on. The object is reused. */
  get eye(): Readonly<S['vector']> {
    const { backend } = this.core;
    this.#eye ??= backend.uniform(0);
    return backend.Vector.readInto(backend.WalkResult.get.eye(this.#walk), this.#eye);
  }

  /** What it stands on, or null. The object is reused. */
  get ground(): Readonly<Ground<S>> | null {
    if (!this.grounded) return null;
    this.#ground ??= blankGround(this.core);
    return fillGround(this.core, this.core.backend.MoveResult.get.ground(this.#move), this.#ground);
  }

  get grounded(): boolean {
    return this.core.backend.MoveResult.get.grounded(this.#move);
  }

  /** A wall held the last move back. */
  get wall(): boolean {
    return this.core.backend.MoveResult.get.wall(this.#move);
  }

  /** A ceiling held the last move back. */
  get ceiling(): boolean {
    return this.core.backend.MoveResult.get.ceiling(this.#move);
  }

  /** The shape is still inside something. */
  get overlap(): boolean {
    return this.core.backend.MoveResult.get.overlap(this.#move);
  }

  /** Moving colliders left it no room. */
  get crushed(): boolean {
    return this.core.backend.MoveResult.get.crushed(this.#move);
  }

  /** The height that the last move gained on ledges. */
  get stepped(): number {
    return this.core.backend.MoveResult.get.stepped(this.#move);
  }

  /** The height that the last move lost by following the ground down. */
  get snapped(): number {
    return this.core.backend.MoveResult.get.snapped(this.#move);
  }

  /** On ground that has a mass: the impulse of its weight. */
  get weight(): number {
    return this.core.backend.MoveResult.get.weight(this.#move);
  }

  /** Lower while it crouches. */
  get height(): number {
    return this.core.backend.WalkResult.get.height(this.#walk);
  }

  /** The feet's depth in water over its height, from 0 to 1. */
  get submerged(): number {
    return this.core.backend.WalkResult.get.submerged(this.#walk);
  }

  get crouching(): boolean {
    return this.core.backend.WalkResult.get.crouching(this.#walk);
  }

  get swimming(): boolean {
    return this.core.backend.WalkResult.get.swimming(this.#walk);
  }

  get climbing(): boolean {
    return this.core.backend.WalkResult.get.climbing(this.#walk);
  }

  get eyeInWater(): boolean {
    return this.core.backend.WalkResult.get.eyeInWater(this.#walk);
  }

  /** It jumped on the last tick. */
  get jumped(): boolean {
    return this.core.backend.WalkResult.get.jumped(this.#walk);
  }

  /** It landed on the last tick. */
  get landed(): boolean {
    return this.core.backend.WalkResult.get.landed(this.#walk);
  }

  /** Towards the ground, if it landed. */
  get landingSpeed(): number {
    return this.core.backend.WalkResult.get.landingSpeed(this.#walk);
  }

  /** A ceiling stopped its rise on the last tick. */
  get bumpedHead(): boolean {
    return this.core.backend.WalkResult.get.bumpedHead(this.#walk);
  }

  /** It got wet on the last tick. */
  get enteredWater(): boolean {
    return this.core.backend.WalkResult.get.enteredWater(this.#walk);
  }

  /** It got dry on the last tick. */
  get leftWater(): boolean {
    return this.core.backend.WalkResult.get.leftWater(this.#walk);
  }

  /** Radians about up by which the ground turned it; always 0 in 2D. */
  get turn(): number {
    return this.core.backend.turn(this.#move);
  }

  /** The surfaces that the last move met, in order. Each read makes new objects. */
  get contacts(): readonly Contact<S>[] {
    const length = this.core.backend.MoveResult.get.contactCount(this.#move);
    return length === 0 ? NONE : this.#list(length, this.#contact);
  }

  /** The colliders with a mass that gave way. Each read makes new objects. */
  get pushes(): readonly Push<S>[] {
    const length = this.core.backend.MoveResult.get.pushCount(this.#move);
    return length === 0 ? NONE : this.#list(length, this.#push);
  }

  /** Contacts begun and ended, and sensors, by kind and then key. Each read makes new objects. */
  get events(): readonly CharacterEvent<S>[] {
    const length = this.core.backend.MoveResult.get.eventCount(this.#move);
    return length === 0 ? NONE : this.#list(length, this.#event);
  }

  /** Where the walker or a crowd is to write its report. @internal */
  walkReport(): At<S, 'WalkResult'> {
    const report = this.#living;
    this.#onlyMoved = false;
    return report;
  }

  /** Where the mover is to write its report. @internal */
  moveReport(): At<S, 'MoveResult'> {
    this.#onlyMoved = true;
    return this.#move;
  }

  /** Reads the character anew after it was changed from outside. @internal */
  refresh(): void {
    this.core.backend.characterInspect(this.core.world, this.id, this.walkReport());
  }

  /** Lets go of a character that C has destroyed. @internal */
  detach(): void {
    free(this.#report);
    this.#report = NULL;
    this.core.characters.delete(this.id.index);
  }

  get #living(): At<S, 'WalkResult'> {
    if (this.#report !== NULL) return this.#report;
    throw new AmbleError('stale_id', 'character', 'the character, or its world, is gone');
  }

  get #move(): At<S, 'MoveResult'> {
    return this.core.backend.WalkResult.get.move(this.#living);
  }

  get #walk(): At<S, 'WalkResult'> {
    if (this.#onlyMoved) this.#inspectWalker();
    return this.#living;
  }

  /** Brings the walker's part up to date, and keeps the mover's. */
  #inspectWalker(): void {
    const { backend } = this.core;
    const world = this.core.read();
    const fresh = backend.WalkResult.scratch();
    backend.characterInspect(world, this.id, fresh);
    const move = this.#move;
    bytes().copyWithin(
      backend.WalkResult.get.move(fresh),
      move,
      move + backend.MoveResult.byteSize,
    );
    bytes().copyWithin(this.walkReport(), fresh, fresh + backend.WalkResult.byteSize);
  }

  #list<Item>(length: number, item: (index: number) => Item): Item[] {
    this.core.read();
    return Array.from({ length }, (_, index) => item.call(this, index));
  }

  #contact(index: number): Contact<S> {
    return readContact(this.core, this.core.backend.contact(this.#move, index));
  }

  #push(index: number): Push<S> {
    return readPush(this.core, this.core.backend.push(this.#move, index));
  }

  #event(index: number): CharacterEvent<S> {
    const at = c.Event.item(this.core.backend.MoveResult.get.events(this.#move), index);
    return { kind: c.Event.get.kind(at), ...readOwner(this.core, c.Event.get.owner(at)) };
  }
}
