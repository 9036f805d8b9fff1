import type { GeometryLike, Indices, Points } from '../arrays.js';
import type { Aabb, Cell, Pose, Quat, Role, Vec3 } from '../generated/c.js';
import type { Child } from '../shape.js';
import type { MatrixLike } from './matrix.js';

/** Two-sided triangles. They need not be welded, and may be degenerate. */
export type MeshOptions = { type: 'mesh'; materials?: ArrayLike<number> } & (
  | { geometry: GeometryLike }
  | { vertices: Points; /** Left out, the vertices come in threes. */ indices?: Indices | null }
);

/** `heights[k * columns + i]` is the Y at x = i * cell, z = k * cell. NaN or null is a hole. */
export interface HeightfieldOptions {
  type: 'heightfield';
  heights: ArrayLike<number | null>;
  columns: number;
  rows: number;
  /** 1 by default. */
  cell?: number | { x: number; z: number };
  /** One a cell, `columns - 1` a row. */
  materials?: ArrayLike<number>;
}

/** A signed distance field, negative inside: samples with X running fastest, or a function. */
export type SdfOptions = { type: 'sdf' } & (
  | { values: ArrayLike<number>; counts: Cell; cell: number }
  | { distance: (point: Readonly<Vec3>) => number; bounds: Aabb }
);

/** Round shapes lie along Y, centred, and a height includes the caps. */
export type ShapeOptions =
  | { type: 'plane'; normal: Vec3; offset?: number }
  | { type: 'box'; half: Vec3 }
  | { type: 'wedge'; /** The slope rises towards +X. */ half: Vec3 }
  | { type: 'sphere'; radius: number }
  | { type: 'capsule' | 'cylinder' | 'cone'; radius: number; height: number }
  | { type: 'ellipsoid'; radii: Vec3 }
  | { type: 'torus'; /** The ring lies in XZ. */ major: number; minor: number }
  | { type: 'hull'; points: Points }
  | { type: 'hull'; geometry: GeometryLike }
  | { type: 'baked'; /** From `bake`. */ data: Uint8Array }
  | { type: 'compound'; children: readonly Child[] }
  | MeshOptions
  | HeightfieldOptions
  | SdfOptions;

/** A volume to cast or test. `position` is its centre, and a capsule lies along its own Y. */
export type Volume = { position: Vec3; rotation?: Quat } & (
  | { type: 'point' }
  | { type: 'sphere'; radius: number }
  | { type: 'capsule'; radius: number; height: number }
  | { type: 'box'; half: Vec3 }
);

/** What a voxel material is. With neither `boxes` nor `hull` it fills its cell. */
export interface VoxelMaterial {
  role?: Role;
  /** The solid side under the role 'one_way'. */
  oneWay?: Vec3;
  /** Up to 8, in a cell that runs from 0 to 1: slabs, stairs, fences. */
  boxes?: readonly Aabb[];
  /** A convex part, such as a slope. */
  hull?: readonly Vec3[];
}

/** Three dimensions. */
export interface Space3D {
  suffix: '';
  vector: Vec3;
  pose: Pose;
  matrix: MatrixLike;
  region: Aabb;
  cell: Cell;
  volume: Volume;
  shape: ShapeOptions;
  material: VoxelMaterial;
  part: {
    /** Of a mesh; 0 or 1 in a height field's cell; the id of a source's piece. */
    triangle: number;
    /** Of a voxel grid, or (i, 0, k) of a height field. */
    cell: Cell;
    /** Of a voxel: 0 to 5 for -X, +X, -Y, +Y, -Z, +Z; otherwise -1. */
    face: number;
  };
  body: {
    /** A box body's sides follow this direction; +X by default. */
    side?: Vec3;
  };
}
