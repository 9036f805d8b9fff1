import type { Backend } from './backend.js';
import type { Character } from './character.js';
import type { Collider } from './collider.js';
import * as c from './generated/c.js';
import { isObject } from './runtime/arguments.js';
import { forget, keep, type Context } from './runtime/callbacks.js';
import { AmbleError, invalid } from './runtime/error.js';
import type { Callbacks } from './runtime/instance.js';
import { beginCall, insideCallback, memory, NULL, resultSlot, type Ptr } from './runtime/memory.js';
import type { Space } from './types.js';

type HandleKind = 'shape' | 'collider' | 'character';

interface Handle<S extends Space, Id> {
  readonly kind: HandleKind;
  readonly core: Core<S>;
  readonly id: Id;
}

/** The inside of a world, which its handles share. */
export class Core<S extends Space> {
  /** By the index in their ids. */
  readonly colliders = new Map<number, Collider<S>>();
  readonly characters = new Map<number, Character<S>>();
  /** Counts the calls that may have moved a character. */
  edits = 0;
  readonly #backend: Backend<S>;
  readonly #contexts = new Set<Context>();
  #world: Ptr<'World'>;

  constructor(backend: Backend<S>) {
    this.#backend = backend;
    beginCall();
    const slot = resultSlot();
    backend.worldCreate(NULL, slot);
    this.#world = memory().getInt32(slot, true) as Ptr<'World'>;
  }

  /** Not a field, which would fill the console whenever a handle is logged. */
  get backend(): Backend<S> {
    return this.#backend;
  }

  get disposed(): boolean {
    return this.#world === NULL;
  }

  /** The world, in the middle of a call. */
  get world(): Ptr<'World'> {
    if (this.disposed) throw new AmbleError('stale_id', 'world', 'the world has been disposed of');
    return this.#world;
  }

  /** Begins a call that only reads the world. */
  read(): Ptr<'World'> {
    beginCall();
    return this.world;
  }

  /** Begins a call that changes the world. */
  edit(): Ptr<'World'> {
    if (insideCallback()) throw invalid('callbacks', 'must not change a world or move a character');
    this.edits++;
    return this.read();
  }

  /** The id of a handle. That of another kind or world could name something else here. */
  idOf<Id>(handle: Handle<S, Id>, kind: HandleKind, name: string): Id {
    if (!isObject(handle) || handle.kind !== kind) throw invalid(name, `must be a ${kind}`);
    if (handle.core !== this) throw invalid(name, 'must come from this world');
    return handle.id;
  }

  /** Registers callbacks, for as long as the world lives at most. */
  keep(callbacks: Callbacks): Context {
    const context = keep(callbacks);
    this.#contexts.add(context);
    return context;
  }

  /** Registers the callbacks of a shape or source that `create` makes, until C releases them. */
  handOver(callbacks: Callbacks, create: (context: Context) => void): void {
    const context = this.keep({ ...callbacks, release: (given) => this.forget(given) });
    try {
      create(context);
    } catch (error) {
      this.forget(context);
      throw error;
    }
  }

  forget(context: Context): void {
    if (this.#contexts.delete(context)) forget(context);
  }

  dispose(): void {
    c.worldDestroy(this.edit());
    this.#world = NULL;
    for (const character of this.characters.values()) character.detach();
    this.#contexts.forEach(forget);
    this.#contexts.clear();
    this.colliders.clear();
  }
}

/** Keys are plain numbers here, so they stop at 2^53. */
export function requireKey(key: number | undefined, name = 'key'): void {
  if (key === undefined || (Number.isSafeInteger(key) && key >= 0)) return;
  throw invalid(name, 'must be a whole number from 0 to 2^53 - 1');
}
