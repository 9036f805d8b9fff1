import type { Space3D } from './3d/types.js';
import type { Core } from './core.js';
import * as c from './generated/c.js';
import { isObject, onlyKnown, requireArray, requireLength } from './runtime/arguments.js';
import { invalid } from './runtime/error.js';
import { memory, resultSlot, type Ptr } from './runtime/memory.js';
import { materialsIn } from './arrays.js';
import type { Placement, Space } from './types.js';

/** Geometry in its own frame. Any number of colliders in its world may share it. */
export class Shape<S extends Space = Space3D> {
  readonly kind = 'shape';
  /** @internal */
  readonly core: Core<S>;
  /** @internal */
  readonly id: c.ShapeId;

  /** @internal */
  constructor(core: Core<S>, create: (id: Ptr<'ShapeId'>) => void) {
    core.edit();
    const id = c.ShapeId.scratch();
    create(id);
    this.core = core;
    this.id = c.ShapeId.read(id);
  }

  /** Reports that a callback now answers differently inside a box of the shape's own frame. */
  changed(this: Shape, box: c.AabbInit): void {
    c.shapeChanged(this.core.edit(), this.id, box);
  }

  /** Gives up this handle. The geometry lives on while a collider or a compound uses it. */
  release(): void {
    c.shapeRelease(this.core.edit(), this.id);
  }
}

/** A shape made of cells, each with a 16-bit material. Material 0 is empty. */
export class Grid<S extends Space = Space3D> extends Shape<S> {
  /** Defines, or redefines, a material above 0. Until then it is solid and fills its cell. */
  define(material: number, options: S['material']): void {
    this.core.backend.gridDefine(this.core.edit(), this.id, material, options);
  }

  get(cell: Readonly<S['cell']>): number {
    const world = this.core.read();
    const material = resultSlot();
    this.core.backend.gridGet(world, this.id, cell, material);
    return memory().getUint16(material, true);
  }

  set(cell: Readonly<S['cell']>, material: number): void {
    this.core.backend.gridSet(this.core.edit(), this.id, cell, material);
  }

  /** Sets every cell from `min` to `max`, inclusive. */
  fill(min: Readonly<S['cell']>, max: Readonly<S['cell']>, material: number): void {
    this.core.backend.gridFill(this.core.edit(), this.id, min, max, material);
  }

  /** Copies in a block of cells: `min` to `max` inclusive, with X running fastest. */
  write(min: Readonly<S['cell']>, max: Readonly<S['cell']>, materials: ArrayLike<number>): void {
    const { backend } = this.core;
    const world = this.core.edit();
    const count = backend.cellCount(min, max);
    if (!(count > 0)) throw invalid('min', 'must be a cell that is not past max');
    requireLength(materials, count, 'materials');
    backend.gridWrite(world, this.id, min, max, materialsIn(materials, count));
  }
}

/** A shape, or the options to make one from. */
export type ShapeSource<S extends Space = Space3D> = Shape<S> | S['shape'];

/** One shape of a compound, and where it sits. */
export type Child<S extends Space = Space3D> = Placement<S> & { readonly shape: ShapeSource<S> };

const MAX_NESTING = 64;

/** Makes a shape. Children given as options are made first, and then belong to the compound. */
export function createShape<S extends Space>(core: Core<S>, options: S['shape'], depth = 0) {
  const make = (whole: S['shape']) =>
    new Shape(core, (id) => core.backend.createShape(core, whole, id));
  if (!isObject(options)) throw invalid('shape', 'must be a Shape, or options for one');
  const { type, children = [] } = options as { type?: string; children?: readonly Child<S>[] };
  if (type !== 'compound') return make(options);
  if (depth >= MAX_NESTING) throw invalid('children', `must nest at most ${MAX_NESTING} deep`);
  for (const child of requireArray(children, 'children')) {
    onlyKnown(child, ['shape', ...core.backend.placementKeys], 'child');
  }
  const sources = children.map(({ shape }) => shape);
  const withMade = (shapes: Shape<S>[]) =>
    make({ ...options, children: children.map((child, at) => ({ ...child, shape: shapes[at] })) });
  return withShapes(core, sources, withMade, depth + 1);
}

/** Runs `use` on shapes, and then releases those that had to be made for it. */
export function withShapes<S extends Space, Result>(
  core: Core<S>,
  sources: readonly ShapeSource<S>[],
  use: (shapes: Shape<S>[]) => Result,
  depth = 0,
): Result {
  const made: Shape<S>[] = [];
  const resolve = (source: ShapeSource<S>): Shape<S> => {
    if (source instanceof Shape) return source;
    const shape: Shape<S> = createShape(core, source, depth);
    made.push(shape);
    return shape;
  };
  try {
    return use(sources.map(resolve));
  } finally {
    for (const shape of made) shape.release();
  }
}

/** The children of a compound as C takes them, once `createShape` has made their shapes. */
export function childrenOf<S extends Space>(core: Core<S>, children: readonly Child<S>[]) {
  return children.map((child) => ({
    shape: core.idOf(child.shape as Shape<S>, 'shape', 'children'),
    pose: core.backend.poseOf(child),
  }));
}
