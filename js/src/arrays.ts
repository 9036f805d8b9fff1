/** Takes geometry in the forms that games hold it, three.js's among them, into scratch memory. */
import type * as c from './generated/c.js';
import { integer, isObject, requireArray, requireLength } from './runtime/arguments.js';
import { invalid } from './runtime/error.js';
import { copyIn, NULL, type Ptr } from './runtime/memory.js';

/** A three.js BufferAttribute or InterleavedBufferAttribute, of any type, normalised or not. */
export interface AttributeLike {
  readonly count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** A three.js BufferGeometry. */
export interface GeometryLike {
  readonly attributes: Readonly<Record<string, AttributeLike | undefined>>;
  readonly index: Indices | null;
}

/** Three a triangle: numbers, or a three.js attribute. */
export type Indices = ArrayLike<number> | { readonly array: ArrayLike<number> };

/** Points in space: three numbers each, vectors, or a three.js attribute. */
export type Points = ArrayLike<number> | readonly c.Vec3Init[] | AttributeLike;

/** Points in the plane: two numbers each, or vectors. */
export type Points2D = ArrayLike<number> | readonly c.Vec2DInit[];

/** Floats stay floats, which the library stores in half the room; all else becomes doubles. */
export function numbersIn(values: ArrayLike<number | null>, name: string) {
  if (values instanceof Float32Array) return { data: copyIn(values), type: 'float' as const };
  const doubles = Float64Array.from(requireArray(values, name), (value) => value ?? NaN);
  return { data: copyIn(doubles), type: 'double' as const };
}

function coordinates(
  points: ArrayLike<number | Partial<c.Vec3>>,
  axes: readonly (keyof c.Vec3)[],
  name: string,
): ArrayLike<number> {
  if (typeof requireArray(points, name)[0] === 'object') {
    if (Array.isArray(points[0]))
      throw invalid(name, 'must be flat numbers or vectors, not arrays');
    const vectors = points as readonly Partial<c.Vec3>[];
    return vectors.flatMap((vector) => axes.map((axis) => vector[axis] ?? NaN));
  }
  if (points.length % axes.length === 0) return points as ArrayLike<number>;
  throw invalid(name, `must have ${axes.length} numbers a point, but has ${points.length} in all`);
}

function attributeCoordinates(attribute: AttributeLike): Float32Array | Float64Array {
  const values = new Float64Array(3 * attribute.count);
  for (let index = 0; index < attribute.count; index++) {
    values[3 * index] = attribute.getX(index);
    values[3 * index + 1] = attribute.getY(index);
    values[3 * index + 2] = attribute.getZ(index);
  }
  return values.every((value) => Math.fround(value) === value) ? new Float32Array(values) : values;
}

const isAttribute = (points?: Points): points is AttributeLike =>
  isObject(points) && 'getX' in points;

export const coordinatesOf = (points: Points, name: string) =>
  isAttribute(points) ? attributeCoordinates(points) : coordinates(points, ['x', 'y', 'z'], name);

export function pointsIn(points: Points, name: string): c.PointsInit {
  const values = coordinatesOf(points, name);
  return { ...numbersIn(values, name), count: values.length / 3, stride: 0 };
}

export function points2DIn(points: Points2D, name: string) {
  const values = Float64Array.from(coordinates(points, ['x', 'y'], name));
  return { points: copyIn(values) as Ptr<'Vec2D'>, count: values.length / 2 };
}

export function verticesOf(geometry: GeometryLike): AttributeLike {
  const position = (geometry as Partial<GeometryLike> | undefined)?.attributes?.position;
  if (position) return position;
  throw invalid('geometry', 'must be a BufferGeometry with a position attribute');
}

export function indicesIn(given: Indices) {
  const indices = isObject(given) && 'array' in given ? given.array : given;
  if (requireArray(indices, 'indices').length % 3 !== 0) {
    throw invalid('indices', `must come in threes, but there are ${indices.length}`);
  }
  const triangleCount = indices.length / 3;
  if (indices instanceof Uint16Array) {
    return { indices: copyIn(indices), indexType: 'uint16' as const, triangleCount };
  }
  const wide =
    indices instanceof Uint32Array
      ? indices
      : Uint32Array.from(indices, (index) => integer(index, 0, 0xffffffff, 'indices'));
  return { indices: copyIn(wide), indexType: 'uint32' as const, triangleCount };
}

export function materialsIn(materials: ArrayLike<number> | undefined, count: number) {
  if (!materials) return NULL;
  requireLength(materials, count, 'materials');
  if (materials instanceof Uint16Array) return copyIn(materials);
  return copyIn(Uint16Array.from(materials, (each) => integer(each, 0, 0xffff, 'materials')));
}
