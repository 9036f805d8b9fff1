/** Takes an engine's matrix apart, into a pose and a stretch that comes before it. */
import type { Pose, Quat, Vec3 } from '../generated/c.js';
import { isObject } from '../runtime/arguments.js';
import { invalid } from '../runtime/error.js';

/** Sixteen numbers with the translation at 12, or a matrix of three.js, Babylon.js or PlayCanvas. */
export type MatrixLike =
  | ArrayLike<number>
  | { readonly elements: ArrayLike<number> }
  | { readonly m: ArrayLike<number> }
  | { readonly data: ArrayLike<number> };

/** Where the three axes go. */
export type Stretch = readonly [Vec3, Vec3, Vec3];

export interface MatrixParts {
  pose: Pose;
  stretch: Stretch;
  /** The stretch, unless it is sheared or flat. */
  scale: Vec3 | undefined;
}

/** Matrices of floats are this far off, as a share of each axis. */
const ROUNDING = 2e-6;

const vector = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
const dot = (a: Vec3, b: Vec3) => a.x * b.x + a.y * b.y + a.z * b.z;
const size = (a: Vec3) => Math.sqrt(dot(a, a));
const times = (a: Vec3, factor: number) => vector(a.x * factor, a.y * factor, a.z * factor);
const minus = (a: Vec3, b: Vec3) => vector(a.x - b.x, a.y - b.y, a.z - b.z);
const cross = (a: Vec3, b: Vec3) =>
  vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);

function numbersOf(matrix: MatrixLike): ArrayLike<number> {
  const holder: Partial<Record<'elements' | 'm' | 'data' | 'length', unknown>> = isObject(matrix)
    ? matrix
    : {};
  const numbers = (holder.elements ?? holder.m ?? holder.data ?? holder) as ArrayLike<number>;
  if (numbers.length !== 16 || !Array.from(numbers).every(Number.isFinite))
    throw invalid('matrix', 'must have 16 finite numbers');
  if ([3, 7, 11, 15].some((at) => Math.abs((numbers[at] ?? 0) - (at === 15 ? 1 : 0)) > ROUNDING))
    throw invalid('matrix', 'must have its translation at 12, 13 and 14, and no perspective');
  return numbers;
}

/** Whether a matrix leaves a surface any area. Engines hide things with a scale of zero. */
export function keepsArea(matrix: MatrixLike): boolean {
  const [x, y, z] = columnsOf(numbersOf(matrix));
  return size(cross(x, y)) + size(cross(y, z)) + size(cross(z, x)) > 0;
}

function columnsOf(numbers: ArrayLike<number>) {
  const from = (at: number) => vector(numbers[at] ?? 0, numbers[at + 1] ?? 0, numbers[at + 2] ?? 0);
  return [from(0), from(4), from(8), from(12)] as const;
}

/** The direction of the first candidate that has a real part across `normal`. */
function direction(normal: Vec3, ...candidates: Vec3[]): Vec3 {
  for (const candidate of [...candidates, vector(1, 0, 0)]) {
    const across = minus(candidate, times(normal, dot(candidate, normal)));
    if (size(across) > ROUNDING * size(candidate)) return times(across, 1 / size(across));
  }
  return vector(0, 1, 0);
}

/** From the largest of the four parts, which is never small. The library normalises the result. */
function rotationOf(x: Vec3, y: Vec3, z: Vec3): Quat {
  const largest = Math.max(x.x + y.y + z.z, x.x, y.y, z.z);
  if (largest === x.x + y.y + z.z)
    return { x: y.z - z.y, y: z.x - x.z, z: x.y - y.x, w: 1 + largest };
  if (largest === x.x) return { x: 1 + x.x - y.y - z.z, y: x.y + y.x, z: z.x + x.z, w: y.z - z.y };
  if (largest === y.y) return { x: x.y + y.x, y: 1 - x.x + y.y - z.z, z: y.z + z.y, w: z.x - x.z };
  return { x: z.x + x.z, y: y.z + z.y, z: 1 - x.x - y.y + z.z, w: x.y - y.x };
}

export const sameStretch = (a: Stretch, b: Stretch) =>
  ([0, 1, 2] as const).every((axis) => size(minus(a[axis], b[axis])) <= ROUNDING * size(a[axis]));

/** A mirror ends up in X, so that a collider's own up stays where the matrix puts it. */
export function decompose(matrix: MatrixLike): MatrixParts {
  const [a, b, c, position] = columnsOf(numbersOf(matrix));
  const x = direction(vector(0, 0, 0), times(a, dot(a, cross(b, c)) < 0 ? -1 : 1), cross(b, c));
  const y = direction(x, b, cross(c, x));
  const z = cross(x, y);
  const local = (column: Vec3) => vector(dot(column, x), dot(column, y), dot(column, z));
  const stretch = [local(a), local(b), local(c)] as const;
  const snap = (factor: number) => (Math.abs(factor - 1) <= ROUNDING / 10 ? 1 : factor);
  const scale = vector(snap(stretch[0].x), snap(stretch[1].y), snap(stretch[2].z));
  const isScale =
    Math.min(size(a), size(b), size(c)) >= 1e-9 &&
    sameStretch(stretch, [vector(scale.x, 0, 0), vector(0, scale.y, 0), vector(0, 0, scale.z)]);
  return {
    pose: { position, rotation: rotationOf(x, y, z) },
    stretch,
    scale: isScale ? scale : undefined,
  };
}

export function stretched(coordinates: ArrayLike<number>, [a, b, c]: Stretch): Float64Array {
  const moved = new Float64Array(coordinates.length);
  for (let at = 0; at < moved.length; at += 3) {
    const [x, y, z] = [coordinates[at] ?? 0, coordinates[at + 1] ?? 0, coordinates[at + 2] ?? 0];
    moved[at] = a.x * x + b.x * y + c.x * z;
    moved[at + 1] = a.y * x + b.y * y + c.y * z;
    moved[at + 2] = a.z * x + b.z * y + c.z * z;
  }
  return moved;
}
