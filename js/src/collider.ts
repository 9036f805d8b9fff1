import {
  decompose,
  sameStretch,
  type MatrixLike,
  type MatrixParts,
  type Stretch,
} from './3d/matrix.js';
import { fitShape } from './3d/shapes.js';
import type { Space3D } from './3d/types.js';
import type { At } from './backend.js';
import { requireKey, type Core } from './core.js';
import * as c from './generated/c.js';
import { defineSettings } from './properties.js';
import { isObject, onlyKnown } from './runtime/arguments.js';
import { invalid } from './runtime/error.js';
import { withShapes, type ShapeSource } from './shape.js';
import type { Placement, Space, VectorLike } from './types.js';

/** What can be changed about a collider, other than its pose. */
export interface ColliderSettings<S extends Space = Space3D> {
  /** 'solid' by default. */
  role: c.Role;
  /** Round shapes and grids take only one positive factor. */
  scale: VectorLike<S> | number;
  /** Bits, tested against a filter's mask; 1 by default. */
  layer: number | bigint;
  /** The solid side under the role 'one_way', in its own frame. */
  oneWay: VectorLike<S>;
  /** In its own frame; carries riders, as a conveyor does. */
  surfaceVelocity: VectorLike<S>;
  /** Above 0 if characters can push it. */
  mass: number;
  /** Reported where the shape has none of its own. */
  material: number;
}

/** A pose whose parts may be left out; or in 3D a matrix, which gives the scale too. */
export type ColliderPlacement<S extends Space = Space3D> = Placement<S> & {
  readonly matrix?: S['matrix'];
};

export type ColliderOptions<S extends Space = Space3D> = ColliderPlacement<S> &
  Partial<ColliderSettings<S>> & {
    shape: ShapeSource<S>;
    /** Unique in the world; orders ties and names it in saved states. Counts up by default. */
    key?: number;
    userData?: unknown;
  };

const SETTING_KEYS = ['role', 'scale', 'layer', 'oneWay', 'surfaceVelocity', 'mass', 'material'];

function fieldsOf<S extends Space>({ backend }: Core<S>, settings: Partial<ColliderSettings<S>>) {
  const { role, scale, layer, oneWay, surfaceVelocity, mass, material } = settings;
  const factors = typeof scale === 'number' ? backend.uniform(scale) : scale;
  return { role, scale: factors, layer, oneWay, surfaceVelocity, mass, material };
}

function partsOf(given: { matrix?: object }): MatrixParts {
  const clash = ['position', 'rotation', 'scale'].find(
    (key) => Reflect.get(given, key) !== undefined,
  );
  if (clash) throw invalid(clash, 'must be left out when there is a matrix');
  return decompose(given.matrix as MatrixLike);
}

/** Each setting is a property too. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Collider<S extends Space = Space3D> extends ColliderSettings<S> {}

/** A shape with a pose, a role and a layer. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- see the static block
export class Collider<S extends Space = Space3D> {
  /** Yours: say, the object that is drawn for it. */
  userData: unknown;
  readonly key: number;
  readonly kind = 'collider';
  /** @internal */
  readonly core: Core<S>;
  /** @internal */
  readonly id: c.ColliderId;
  /** @internal */
  readonly isSource: boolean = false;
  readonly #pose: S['pose'];
  readonly #target: S['pose'];
  /** Of the last matrix, while that still gives its scale. */
  #stretch?: Stretch;
  /** The stretch is in the points of its shape, and so cannot change. */
  readonly #baked: boolean;

  static {
    defineSettings(this.prototype, SETTING_KEYS);
  }

  /** @internal */
  constructor(core: Core<S>, id: c.ColliderId, userData: unknown, parts?: MatrixParts) {
    this.#stretch = parts?.stretch;
    this.#baked = parts !== undefined && !parts.scale;
    this.core = core;
    this.id = id;
    this.userData = userData;
    const def = this.#def();
    const { ColliderDef, Pose } = core.backend;
    this.key = Number(ColliderDef.read(def).key);
    this.#pose = Pose.read(ColliderDef.get.pose(def));
    this.#target = Pose.read(ColliderDef.get.pose(def));
    core.colliders.set(id.index, this);
  }

  /** Where it is now. The object is reused: copy it to keep it. */
  get pose(): Readonly<S['pose']> {
    const { ColliderDef, Pose } = this.core.backend;
    return Pose.readInto(ColliderDef.get.pose(this.#def()), this.#pose);
  }

  /** Short for `pose.position`. */
  get position(): Readonly<S['vector']> {
    return this.pose.position;
  }

  get settings(): Readonly<ColliderSettings<S>> {
    const fields = fieldsOf(this.core, this.core.backend.ColliderDef.read(this.#def()));
    return Object.freeze(fields as ColliderSettings<S>);
  }

  /** Changes some settings, and keeps the rest. */
  configure(changes: Partial<ColliderSettings<S>>): void {
    onlyKnown(changes, SETTING_KEYS);
    const world = this.core.edit();
    const def = this.#def();
    this.core.backend.ColliderDef.write(def, fieldsOf(this.core, changes));
    this.core.backend.colliderSet(world, this.id, def);
    if (changes.scale !== undefined && !this.#baked) this.#stretch = undefined;
  }

  /**
   * Sends it to a pose over the next tick. On its way it carries and pushes characters. The last
   * call before `advance` counts, and what that leaves out stays as it is now.
   */
  moveTo(pose: ColliderPlacement<S>): void {
    const whole = this.#whole(pose);
    this.core.backend.colliderMove(this.core.edit(), this.id, whole);
  }

  /** Puts it at a pose at once. It carries and pushes nobody. */
  teleport(pose: ColliderPlacement<S>): void {
    const whole = this.#whole(pose);
    this.core.backend.colliderTeleport(this.core.edit(), this.id, whole);
  }

  /** Takes it out of the world. Characters that stood on it fall. */
  destroy(): void {
    c.colliderDestroy(this.core.edit(), this.id);
    this.core.colliders.delete(this.id.index);
  }

  /** Whether it can follow a matrix with the shape that it has. @internal */
  canFollow({ stretch, scale }: MatrixParts): boolean {
    return this.#has(stretch) || (!this.#baked && scale !== undefined);
  }

  #has(stretch: Stretch): boolean {
    return this.#stretch !== undefined && sameStretch(this.#stretch, stretch);
  }

  /** Takes on a matrix's scale, and gives its pose. */
  #follow(parts: MatrixParts): S['pose'] {
    if (!this.canFollow(parts))
      throw invalid('matrix', 'must keep the shear that the collider was made with');
    if (!this.#has(parts.stretch)) {
      this.configure({ scale: parts.scale as VectorLike<S> });
      this.#stretch = parts.stretch;
    }
    return parts.pose;
  }

  #def(): At<S, 'ColliderDef'> {
    const { backend } = this.core;
    const world = this.core.read();
    const def = backend.ColliderDef.scratch();
    backend.colliderGet(world, this.id, def);
    return def;
  }

  /** A placement, with the present pose for what it leaves out. */
  #whole(placement: ColliderPlacement<S>): S['pose'] {
    const { backend } = this.core;
    if (isObject(placement) && placement.matrix) {
      onlyKnown(placement, [...backend.placementKeys, ...backend.matrixKeys], 'pose');
      return this.#follow(partsOf(placement));
    }
    onlyKnown(placement, backend.placementKeys, 'pose');
    const pose = backend.ColliderDef.get.pose(this.#def());
    backend.writePose(pose, placement);
    return backend.Pose.readInto(pose, this.#target);
  }
}

/** @internal */
export function createCollider<S extends Space>(core: Core<S>, given: ColliderOptions<S>) {
  const { backend } = core;
  const placing = [...backend.placementKeys, ...backend.matrixKeys];
  onlyKnown(given, ['shape', ...placing, ...SETTING_KEYS, 'key', 'userData']);
  requireKey(given.key);
  const parts = given.matrix && partsOf(given);
  const options: ColliderOptions<S> = parts
    ? { ...given, ...parts.pose, ...(fitShape(given.shape as ShapeSource, parts) as object) }
    : given;
  return withShapes(core, [options.shape], ([shape]) => {
    const world = core.edit();
    const def = backend.ColliderDef.of({
      ...fieldsOf(core, options),
      role: options.role ?? (options.oneWay ? 'one_way' : 'solid'),
      shape: shape && core.idOf(shape, 'shape', 'shape'),
      key: options.key,
    });
    backend.writePose(backend.ColliderDef.get.pose(def), options);
    const id = c.ColliderId.scratch();
    backend.colliderCreate(world, def, id);
    return new Collider(core, c.ColliderId.read(id), options.userData, parts);
  });
}
