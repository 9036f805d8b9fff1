/** Colliders and edits as scene files have them (docs/scenes.md). Levels are written in this form,
 * so that what is played and what is saved cannot drift apart. */
import type { Role } from 'amble';

/** Three numbers, or two in 2D. */
export type Numbers = readonly number[];

/** A quaternion, or an angle in 2D. */
export type Rotation = Numbers | number;

export interface Placed {
  position?: Numbers;
  rotation?: Rotation;
}

export interface Block {
  min: Numbers;
  max: Numbers;
}

export interface Fill extends Block {
  material: number;
}

export interface CellMaterial {
  material: number;
  role?: Role;
  one_way?: Numbers;
  boxes?: Block[];
  hull?: Numbers[];
}

export interface GridShape {
  shape: 'voxels' | 'tiles';
  cell: number;
  fill: Fill[];
  materials?: CellMaterial[];
}

export type SolidShape =
  | { shape: 'plane'; normal: Numbers }
  | { shape: 'box' | 'wedge'; half: Numbers }
  | { shape: 'sphere' | 'circle'; radius: number }
  | { shape: 'capsule' | 'cylinder' | 'cone'; radius: number; height: number }
  | { shape: 'ellipsoid'; radii: Numbers }
  | { shape: 'torus'; major: number; minor: number }
  | { shape: 'hull' | 'polygon' | 'chain'; points: Numbers[] }
  | { shape: 'mesh'; vertices: Numbers[]; triangles: Numbers[] }
  | { shape: 'heightfield'; cell: number; heights: Numbers[] }
  | { shape: 'sdf'; cell: number; size: Numbers; values: Numbers }
  | { shape: 'compound'; children: (SolidShape & Placed)[] };

export interface Leg {
  ticks: number;
  velocity?: Numbers;
  spin?: Rotation;
}

export type SceneCollider = (SolidShape | GridShape) &
  Placed & {
    name?: string;
    role?: Role;
    layer?: number;
    one_way?: Numbers;
    surface_velocity?: Numbers;
    mass?: number;
  };

export type Edit = { collider: string } & (
  { fill: Fill } | { pose: { position: Numbers } } | { remove: true }
);

export const isGrid = (shape: SolidShape | GridShape): shape is GridShape => 'fill' in shape;
