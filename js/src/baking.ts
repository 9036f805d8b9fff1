/** The slow part of making a shape, done without a world: in a worker, or ahead of time. */
import { bakeShape2D } from './2d/shapes.js';
import type { ShapeOptions2D } from './2d/types.js';
import { bakeShape } from './3d/shapes.js';
import type { ShapeOptions } from './3d/types.js';
import * as c from './generated/c.js';
import { isObject, notOneOf } from './runtime/arguments.js';
import { beginCall } from './runtime/memory.js';
import { bakedBy, saved } from './saving.js';

const SPATIAL = ['mesh', 'heightfield', 'hull'] as const;
const PLANAR = ['chain', 'polygon'] as const;

export type SpatialBaking = Extract<ShapeOptions, { type: (typeof SPATIAL)[number] }>;
export type PlanarBaking = Extract<ShapeOptions2D, { type: (typeof PLANAR)[number] }>;

/** Bytes for the shape `{ type: 'baked', data }`, which can be transferred or stored. */
export function bake(shape: SpatialBaking | PlanarBaking): Uint8Array<ArrayBuffer> {
  const [type, known] = [isObject(shape) ? shape.type : '', [...SPATIAL, ...PLANAR]];
  if (!known.some((each) => each === type)) throw notOneOf('type', type, known);
  beginCall();
  const baked = bakedBy((slot) =>
    shape.type === 'chain' || shape.type === 'polygon'
      ? bakeShape2D(shape, slot)
      : bakeShape(shape, slot),
  );
  try {
    return saved((...room) => c.bakedSave(baked, ...room));
  } finally {
    c.bakedDestroy(baked);
  }
}
