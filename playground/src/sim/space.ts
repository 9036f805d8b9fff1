/** Turns a scene's numbers into the package's values, for 3D and 2D alike. */
import {
  World,
  World2D,
  type Aabb,
  type Area,
  type BaseWorld,
  type Grid,
  type Quat,
  type Rect,
  type ShapeOptions,
  type ShapeOptions2D,
  type Space,
  type Space3D,
  type TileMaterial,
  type Vec3,
  type Volume,
  type VoxelMaterial,
} from 'amble';
import { Vector3 } from 'three';

import type { CellMaterial, GridShape, Numbers, Placed, SolidShape } from './scene.js';

/** A 2D world ignores the z that it is given, and gives none back. */
export interface Point {
  x: number;
  y: number;
  z?: number;
}

export interface EitherSpace extends Space {
  vector: Point;
  cell: Point;
  pose: { position: Point; rotation?: Quat; angle?: number };
  region: Aabb | Rect;
  volume: Volume | Area;
  shape: ShapeOptions | ShapeOptions2D;
  material: VoxelMaterial | TileMaterial;
  part: Partial<Space3D['part']>;
}

export type EitherWorld = BaseWorld<EitherSpace>;

export const createWorld = (dimensions: 2 | 3) =>
  (dimensions === 2 ? new World2D() : new World()) as unknown as EitherWorld;

export const vector = ([x = 0, y = 0, z = 0]: Numbers): Vec3 => ({ x, y, z });

export const NORTH = vector([0, 0, -1]);

export const toVector3 = ({ x, y, z = 0 }: Point) => new Vector3(x, y, z);

export const quaternion = ([x = 0, y = 0, z = 0, w = 1]: Numbers): Quat => ({ x, y, z, w });

export function placement({ position = [], rotation }: Placed): EitherSpace['pose'] {
  const pose = { position: vector(position) };
  if (rotation === undefined) return pose;
  if (typeof rotation === 'number') return { ...pose, angle: rotation };
  return { ...pose, rotation: quaternion(rotation) };
}

export function shapeOptions(solid: SolidShape): EitherSpace['shape'] {
  switch (solid.shape) {
    case 'plane':
      return { type: 'plane', normal: vector(solid.normal) };
    case 'box':
    case 'wedge':
      return { type: solid.shape, half: vector(solid.half) };
    case 'sphere':
    case 'circle':
      return { type: solid.shape, radius: solid.radius };
    case 'capsule':
    case 'cylinder':
    case 'cone':
      return { type: solid.shape, radius: solid.radius, height: solid.height };
    case 'ellipsoid':
      return { type: 'ellipsoid', radii: vector(solid.radii) };
    case 'torus':
      return { type: 'torus', major: solid.major, minor: solid.minor };
    case 'hull':
      return { type: 'hull', points: solid.points.flat() };
    case 'polygon':
    case 'chain':
      return { type: solid.shape, points: solid.points.flat() };
    case 'mesh':
      return { type: 'mesh', vertices: solid.vertices.flat(), indices: solid.triangles.flat() };
    case 'heightfield': {
      const { cell, heights } = solid;
      const size = { columns: heights[0]?.length ?? 0, rows: heights.length };
      return { type: 'heightfield', heights: heights.flat(), ...size, cell };
    }
    case 'sdf':
      return { type: 'sdf', values: solid.values, counts: vector(solid.size), cell: solid.cell };
    case 'compound': {
      const children = solid.children.map((child) => ({
        shape: shapeOptions(child) as ShapeOptions,
        ...placement(child),
      }));
      return { type: 'compound', children } as ShapeOptions;
    }
  }
}

function materialOptions(planar: boolean, part: CellMaterial): EitherSpace['material'] {
  const common = { role: part.role, oneWay: part.one_way && vector(part.one_way) };
  const boxes = part.boxes?.map(({ min, max }) => ({ min: vector(min), max: vector(max) }));
  const hull = part.hull?.map(vector);
  if (!planar) return { ...common, boxes, hull };
  const rects = boxes?.map(({ min, max }) => ({
    corner: min,
    size: { x: max.x - min.x, y: max.y - min.y },
  }));
  return { ...common, rects, polygon: hull };
}

export function createGrid(world: object, { cell, fill, materials = [] }: GridShape) {
  const planar = world instanceof World2D;
  const made = planar ? world.createTiles({ cell }) : (world as World).createVoxels({ cell });
  const grid = made as unknown as Grid<EitherSpace>;
  for (const part of materials) grid.define(part.material, materialOptions(planar, part));
  for (const { min, max, material } of fill) grid.fill(vector(min), vector(max), material);
  return grid;
}
