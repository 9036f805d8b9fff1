import {
  coordinatesOf,
  indicesIn,
  materialsIn,
  numbersIn,
  pointsIn,
  verticesOf,
  type Points,
} from '../arrays.js';
import type { SpatialBaking } from '../baking.js';
import type { Core } from '../core.js';
import * as c from '../generated/c.js';
import {
  isObject,
  onlyKnownOfType,
  requireFunction,
  requireLength,
  type Variants,
} from '../runtime/arguments.js';
import { guarded } from '../runtime/callbacks.js';
import { invalid } from '../runtime/error.js';
import { arrayOf, NULL, type Ptr } from '../runtime/memory.js';
import { addBaked } from '../saving.js';
import { childrenOf, type ShapeSource } from '../shape.js';
import { stretched, type MatrixParts } from './matrix.js';
import type {
  HeightfieldOptions,
  MeshOptions,
  SdfOptions,
  ShapeOptions,
  Space3D,
} from './types.js';

const SHAPE_KEYS: Variants<ShapeOptions> = {
  plane: ['type', 'normal', 'offset'],
  box: ['type', 'half'],
  wedge: ['type', 'half'],
  sphere: ['type', 'radius'],
  capsule: ['type', 'radius', 'height'],
  cylinder: ['type', 'radius', 'height'],
  cone: ['type', 'radius', 'height'],
  ellipsoid: ['type', 'radii'],
  torus: ['type', 'major', 'minor'],
  hull: ['type', 'points', 'geometry'],
  mesh: ['type', 'geometry', 'vertices', 'indices', 'materials'],
  heightfield: ['type', 'heights', 'columns', 'rows', 'cell', 'materials'],
  sdf: ['type', 'values', 'counts', 'cell', 'distance', 'bounds'],
  baked: ['type', 'data'],
  compound: ['type', 'children'],
};

/** Stands for a distance once its callback has thrown. */
const FAR = 1e9;

function arraysOf(options: MeshOptions) {
  if (!('geometry' in options)) return options;
  return { vertices: verticesOf(options.geometry), indices: options.geometry.index };
}

type HullOptions = ShapeOptions & { type: 'hull' };

const pointsOf = (hull: HullOptions) =>
  'geometry' in hull ? verticesOf(hull.geometry) : hull.points;

const hullPoints = (hull: HullOptions) => c.Points.of(pointsIn(pointsOf(hull), 'points'));

function meshDef(options: MeshOptions): Ptr<'MeshDef'> {
  const arrays = arraysOf(options);
  const vertices = pointsIn(arrays.vertices, 'vertices');
  if (!arrays.indices && vertices.count % 3 !== 0) {
    throw invalid('vertices', `must come in threes without indices; there are ${vertices.count}`);
  }
  const triangles = arrays.indices
    ? indicesIn(arrays.indices)
    : { indices: NULL, triangleCount: vertices.count / 3 };
  const materials = materialsIn(options.materials, triangles.triangleCount);
  return c.MeshDef.of({ vertices, ...triangles, materials });
}

function heightfieldDef(options: HeightfieldOptions): Ptr<'HeightfieldDef'> {
  const { columns, rows, cell = 1 } = options;
  const { x: cellX, z: cellZ } = typeof cell === 'number' ? { x: cell, z: cell } : cell;
  const { data: heights, type } = numbersIn(options.heights, 'heights');
  const def = c.HeightfieldDef.of({ heights, type, columns, rows, cellX, cellZ });
  requireLength(options.heights, c.HeightfieldDef.get.columns(def) * rows, 'heights');
  const materials = materialsIn(options.materials, (columns - 1) * (rows - 1));
  c.HeightfieldDef.write(def, { materials });
  return def;
}

function createSdf(core: Core<Space3D>, options: SdfOptions, id: Ptr<'ShapeId'>): void {
  if ('distance' in options) {
    requireFunction(options.distance, 'distance');
    const point = { x: 0, y: 0, z: 0 };
    const distance = (_: unknown, at: Ptr<'Vec3'>) =>
      guarded(() => options.distance(c.Vec3.readInto(at, point)), FAR);
    return core.handOver({ distance }, (context) => {
      const def = c.SdfDef.of({ bounds: options.bounds, context });
      c.jsHookSdf(def);
      c.shapeSdf(core.world, def, id);
    });
  }
  const { x, y, z } = c.Cell.read(c.Cell.of(options.counts, 'counts'));
  const { data: values, type } = numbersIn(options.values, 'values');
  requireLength(options.values, x * y * z, 'values');
  const def = c.SdfDef.of({ values, type, counts: [x, y, z], cell: options.cell });
  c.shapeSdf(core.world, def, id);
}

/** A box's corners; a wedge lacks the upper two on its low side. */
const cornersOf = (type: 'box' | 'wedge', half: c.Vec3) =>
  [0, 1, 2, 3, 4, 5, 6, 7]
    .filter((corner) => type === 'box' || (corner & 3) !== 2)
    .flatMap((corner) =>
      [half.x, half.y, half.z].map((size, axis) => ((corner >> axis) & 1 ? size : -size)),
    );

const SYMMETRIC = ['sphere', 'capsule', 'cylinder', 'cone', 'torus'];

/** The shape and scale that give a matrix's stretch. A shear goes into the shape's own points. */
export function fitShape(shape: ShapeSource, { stretch, scale }: MatrixParts) {
  const options = isObject(shape) && 'type' in shape ? shape : undefined;
  if (options) onlyKnownOfType(options, SHAPE_KEYS, 'shape');
  if (scale && SYMMETRIC.includes(options?.type ?? ''))
    return { shape, scale: { ...scale, x: Math.abs(scale.x) } };
  if (scale) return { shape, scale };
  const bake = (points: Points) => stretched(coordinatesOf(points, 'points'), stretch);
  const hull = (points: Points) => ({ shape: { type: 'hull', points: bake(points) } as const });
  switch (options?.type) {
    case 'box':
    case 'wedge':
      return hull(cornersOf(options.type, options.half));
    case 'hull':
      return hull(pointsOf(options));
    case 'mesh': {
      const { vertices, indices } = arraysOf(options);
      return {
        shape: {
          type: 'mesh',
          vertices: bake(vertices),
          indices,
          materials: options.materials,
        } as const,
      };
    }
    default:
      throw invalid(
        'matrix',
        'is sheared or flat, which needs the options of a mesh, hull, box or wedge as the shape',
      );
  }
}

export function createShape(core: Core<Space3D>, shape: ShapeOptions, id: Ptr<'ShapeId'>): void {
  onlyKnownOfType(shape, SHAPE_KEYS, 'shape');
  const { world } = core;
  switch (shape.type) {
    case 'plane':
      return c.shapePlane(world, shape.normal, shape.offset ?? 0, id);
    case 'box':
      return c.shapeBox(world, shape.half, id);
    case 'wedge':
      return c.shapeWedge(world, shape.half, id);
    case 'sphere':
      return c.shapeSphere(world, shape.radius, id);
    case 'capsule':
      return c.shapeCapsule(world, shape.radius, shape.height, id);
    case 'cylinder':
      return c.shapeCylinder(world, shape.radius, shape.height, id);
    case 'cone':
      return c.shapeCone(world, shape.radius, shape.height, id);
    case 'ellipsoid':
      return c.shapeEllipsoid(world, shape.radii, id);
    case 'torus':
      return c.shapeTorus(world, shape.major, shape.minor, id);
    case 'hull':
      return c.shapeHull(world, hullPoints(shape), id);
    case 'mesh':
      return c.shapeMesh(world, meshDef(shape), id);
    case 'heightfield':
      return c.shapeHeightfield(world, heightfieldDef(shape), id);
    case 'sdf':
      return createSdf(core, shape, id);
    case 'baked':
      return addBaked(world, shape.data, id);
    case 'compound': {
      const children = childrenOf(core, shape.children);
      return c.shapeCompound(world, arrayOf(c.Child, children, 'children'), children.length, id);
    }
  }
}

export function bakeShape(shape: SpatialBaking, baked: Ptr<'pointer'>): void {
  onlyKnownOfType<ShapeOptions>(shape, SHAPE_KEYS, 'shape');
  if (shape.type === 'mesh') c.bakeMesh(NULL, meshDef(shape), baked);
  else if (shape.type === 'hull') c.bakeHull(NULL, hullPoints(shape), baked);
  else c.bakeHeightfield(NULL, heightfieldDef(shape), baked);
}
