import type { At, FieldLayout } from './backend.js';
import type { Core } from './core.js';
import * as c from './generated/c.js';
import { AmbleError } from './runtime/error.js';
import { allocate, bytes, free, insideCallback, NULL } from './runtime/memory.js';
import { blankGround, fillGround, readContact, readOwner, readPush } from './surfaces.js';
import type { CharacterEvent, Contact, Ground, InSpace, Push, Space } from './types.js';

const NONE: readonly never[] = Object.freeze([]);

/** The fields of C's results that are not plain numbers, flags or vectors. */
const SPECIAL = [
  ...(['move', 'ground', 'contacts', 'pushes', 'events'] as const),
  ...(['contactCount', 'pushCount', 'eventCount'] as const),
];

type Fields = Omit<c.MoveResult & c.WalkResult, (typeof SPECIAL)[number]>;

/** Each has a getter. A vector is an object that is reused: copy it to keep it. */
const WithFields = Object as unknown as new <S extends Space>() => Readonly<InSpace<Fields, S>>;

const plain = ({ fields }: { fields: readonly FieldLayout[] }) =>
  fields.filter(({ key }) => !SPECIAL.some((special) => special === key));

function sameBytes(first: number, second: number, size: number): boolean {
  const all = bytes();
  for (let at = 0; at < size; at++) if (all[first + at] !== all[second + at]) return false;
  return true;
}

/** Copies the vectors and the ground. */
function copyWhereabouts(fields: readonly FieldLayout[], from: number, report: number): void {
  for (const { key, type, start, end } of fields) {
    if (type.startsWith('Vec') || key.startsWith('ground'))
      bytes().copyWithin(report + start, from + start, from + end);
  }
}

/** Copies into `report` each field that differs between `before` and `after`. */
function applyChanges(
  fields: readonly FieldLayout[],
  before: number,
  after: number,
  report: number,
) {
  const all = bytes();
  for (const { key, start, end } of fields) {
    if (key !== 'move' && !sameBytes(before + start, after + start, end - start))
      all.copyWithin(report + start, after + start, after + end);
  }
}

/**
 * What can be read of a character: where it is, and what happened in its last move. The report stays
 * in WebAssembly's memory and each getter decodes its own part, so what is not read costs nothing.
 */
export abstract class CharacterReport<S extends Space> extends WithFields<S> {
  readonly kind = 'character';
  /** @internal */
  readonly core: Core<S>;
  /** @internal */
  readonly id: c.CharacterId;
  #report: At<S, 'WalkResult'>;
  /** The mover alone wrote last, so the walker's part of the report is out of date. */
  #onlyMoved = false;
  /** The world's count of edits, when the report's position was last known to be true. */
  #trueAt = 0;
  readonly #vectors: Partial<Record<string, S['vector']>> = {};
  #ground?: Ground<S>;

  /** @internal */
  constructor(core: Core<S>, id: c.CharacterId) {
    super();
    this.core = core;
    this.id = id;
    this.#report = allocate(core.backend.WalkResult.byteSize) as At<S, 'WalkResult'>;
    this.refresh();
  }

  static {
    for (const struct of ['MoveResult', 'WalkResult'] as const) {
      for (const { key, type } of plain(c[struct])) {
        const isVector = type === 'Vec3';
        Object.defineProperty(this.prototype, key, {
          configurable: true,
          get(this: CharacterReport<Space>) {
            const { backend } = this.core;
            this.#catchUp();
            const at = struct === 'MoveResult' ? this.#move : this.#walk;
            const getters: Partial<Record<string, (at: never) => unknown>> = backend[struct].get;
            // The 2D face lacks only numbers that are always 0 there.
            const value = getters[key]?.(at as never) ?? 0;
            if (!isVector) return value;
            return backend.Vector.readInto(
              value as never,
              (this.#vectors[key] ??= backend.uniform(0)),
            );
          },
        });
      }
    }
  }

  /** What it stands on, or null. The object is reused. */
  get ground(): Readonly<Ground<S>> | null {
    if (!this.grounded) return null;
    this.#ground ??= blankGround(this.core);
    return fillGround(this.core, this.core.backend.MoveResult.get.ground(this.#move), this.#ground);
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
    this.#trueAt = this.core.edits;
    return report;
  }

  /** Where the mover is to write its report. @internal */
  moveReport(): At<S, 'MoveResult'> {
    this.#onlyMoved = true;
    this.#trueAt = this.core.edits;
    return this.#move;
  }

  /** Makes an edit. The report takes what that changes, and keeps the rest of the last tick. @internal */
  amend(edit: () => void): void {
    const { backend, world } = this.core;
    const { WalkResult, MoveResult } = backend;
    const [before, after] = [WalkResult.scratch(), WalkResult.scratch()];
    backend.characterInspect(world, this.id, before);
    edit();
    backend.characterInspect(world, this.id, after);
    const { move } = WalkResult.get;
    applyChanges(WalkResult.fields, before, after, this.#living);
    applyChanges(MoveResult.fields, move(before), move(after), this.#move);
  }

  /** Starts the report anew, with nothing of the last tick. @internal */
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

  /** Another's move may have shoved or carried it. What happened on its own last move stays. */
  #catchUp(): void {
    if (this.#trueAt === this.core.edits || insideCallback()) return;
    const { backend } = this.core;
    const { CharacterDef, MoveResult, WalkResult } = backend;
    const report = this.#living;
    const world = this.core.read();
    const def = CharacterDef.scratch();
    this.#trueAt = this.core.edits;
    backend.characterGet(world, this.id, def);
    const reported = MoveResult.get.position(this.#move);
    if (sameBytes(CharacterDef.get.position(def), reported, backend.Vector.byteSize)) return;
    const fresh = WalkResult.scratch();
    backend.characterInspect(world, this.id, fresh);
    copyWhereabouts(WalkResult.fields, fresh, report);
    copyWhereabouts(MoveResult.fields, WalkResult.get.move(fresh), this.#move);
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
