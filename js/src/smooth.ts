/** Helpers for drawing. Nothing here changes a character's path, and none of it is saved. */
import type { Space3D } from './3d/types.js';
import type { Core } from './core.js';
import { queryFilter } from './filter.js';
import * as c from './generated/c.js';
import { onlyKnown } from './runtime/arguments.js';
import type { Filter, InSpace, Space, VectorLike } from './types.js';

/** A character as it is to be drawn. */
export type Appearance<S extends Space = Space3D> = InSpace<c.Appearance, S>;

export type CameraArmOptions = c.CameraArmInit;
export type CorrectionOptions = Pick<c.CorrectionInit, 'time' | 'snapDistance'>;

/** Keeps a camera out of walls. It meets solids alone. */
export class CameraArm<S extends Space = Space3D> {
  readonly #core: Core<S>;
  readonly #state: c.CameraArm;

  /** @internal */
  constructor(core: Core<S>, options: CameraArmOptions) {
    onlyKnown(options, c.CameraArm.keys);
    this.#core = core;
    core.read();
    this.#state = c.CameraArm.read(c.CameraArm.of(options));
  }

  /** The place for a camera that would be at `pivot + offset`. Call it once a frame. */
  update(pivot: VectorLike<S>, offset: VectorLike<S>, dt: number, filter?: Filter<S>): S['vector'] {
    const core = this.#core;
    const { backend } = core;
    const world = core.read();
    const [arm, camera] = [c.CameraArm.of(this.#state), backend.Vector.scratch()];
    backend.cameraArmUpdate(world, arm, pivot, offset, dt, queryFilter(core, filter), camera);
    c.CameraArm.readInto(arm, this.#state);
    return backend.Vector.readInto(camera, backend.uniform(0));
  }

  /** After a cut: the next update makes it as long as there is room for. */
  reset(): void {
    this.#state.length = Number.MAX_VALUE;
  }
}

/** Hides the jump that a rollback leaves in a drawn position. */
export class Correction<S extends Space = Space3D> {
  readonly #core: Core<S>;
  readonly #state: InSpace<c.Correction, S>;

  /** @internal */
  constructor(core: Core<S>, options: CorrectionOptions) {
    onlyKnown(options, ['time', 'snapDistance']);
    this.#core = core;
    core.read();
    this.#state = core.backend.Correction.read(core.backend.Correction.of(options));
  }

  /** Add this to what you draw. The object is reused. */
  get offset(): VectorLike<S> {
    return this.#state.offset;
  }

  /** Call after a rollback, with the character's position on the same tick before and after it. */
  add(before: VectorLike<S>, after: VectorLike<S>): void {
    const at = this.#written();
    this.#core.backend.correctionAdd(at, before, after);
    this.#core.backend.Correction.readInto(at, this.#state);
  }

  /** Shrinks the offset. Call it once a frame, with the frame's time. */
  advance(dt: number): void {
    const at = this.#written();
    this.#core.backend.correctionAdvance(at, dt);
    this.#core.backend.Correction.readInto(at, this.#state);
  }

  #written() {
    this.#core.read();
    return this.#core.backend.Correction.of(this.#state);
  }
}
