import { materialsIn, points2DIn } from '../arrays.js';
import type { PlanarBaking } from '../baking.js';
import type { Core } from '../core.js';
import * as c from '../generated/c.js';
import { onlyKnownOfType, type Variants } from '../runtime/arguments.js';
import { arrayOf, NULL, type Ptr } from '../runtime/memory.js';
import { addBaked } from '../saving.js';
import { childrenOf } from '../shape.js';
import type { ShapeOptions2D, Space2D } from './types.js';

const SHAPE_KEYS: Variants<ShapeOptions2D> = {
  line: ['type', 'normal', 'offset'],
  box: ['type', 'half'],
  circle: ['type', 'radius'],
  capsule: ['type', 'radius', 'height'],
  ellipse: ['type', 'radii'],
  polygon: ['type', 'points'],
  chain: ['type', 'points', 'loop', 'materials'],
  baked: ['type', 'data'],
  compound: ['type', 'children'],
};

function chainDef(options: ShapeOptions2D & { type: 'chain' }): Ptr<'ChainDef2D'> {
  const { points, count } = points2DIn(options.points, 'points');
  const materials = materialsIn(options.materials, options.loop ? count : count - 1);
  return c.ChainDef2D.of({ points, count, loop: options.loop, materials });
}

export function createShape(core: Core<Space2D>, shape: ShapeOptions2D, id: Ptr<'ShapeId'>): void {
  onlyKnownOfType(shape, SHAPE_KEYS, 'shape');
  const { world } = core;
  switch (shape.type) {
    case 'line':
      return c.shapeLine2D(world, shape.normal, shape.offset ?? 0, id);
    case 'box':
      return c.shapeBox2D(world, shape.half, id);
    case 'circle':
      return c.shapeCircle2D(world, shape.radius, id);
    case 'capsule':
      return c.shapeCapsule2D(world, shape.radius, shape.height, id);
    case 'ellipse':
      return c.shapeEllipse2D(world, shape.radii, id);
    case 'polygon': {
      const { points, count } = points2DIn(shape.points, 'points');
      return c.shapePolygon2D(world, points, count, id);
    }
    case 'chain':
      return c.shapeChain2D(world, chainDef(shape), id);
    case 'baked':
      return addBaked(world, shape.data, id);
    case 'compound': {
      const children = childrenOf(core, shape.children);
      const first = arrayOf(c.Child2D, children, 'children');
      return c.shapeCompound2D(world, first, children.length, id);
    }
  }
}

export function bakeShape2D(shape: PlanarBaking, baked: Ptr<'pointer'>): void {
  onlyKnownOfType<ShapeOptions2D>(shape, SHAPE_KEYS, 'shape');
  if (shape.type === 'chain') return c.bakeChain2D(NULL, chainDef(shape), baked);
  const { points, count } = points2DIn(shape.points, 'points');
  c.bakePolygon2D(NULL, points, count, baked);
}
