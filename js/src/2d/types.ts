import type { Points2D } from '../arrays.js';
import type { Pose2D, Rect2D, Role, Tile2D, Vec2D } from '../generated/c.js';
import type { Child } from '../shape.js';

/** A capsule lies along Y, centred, and its height includes the caps. */
export type ShapeOptions2D =
  | { type: 'line'; normal: Vec2D; offset?: number }
  | { type: 'box'; half: Vec2D }
  | { type: 'circle'; radius: number }
  | { type: 'capsule'; radius: number; height: number }
  | { type: 'ellipse'; radii: Vec2D }
  | { type: 'polygon'; /** The convex polygon round these. */ points: Points2D }
  | { type: 'chain'; points: Points2D; loop?: boolean; materials?: ArrayLike<number> }
  | { type: 'baked'; /** From `bake`. */ data: Uint8Array }
  | { type: 'compound'; children: readonly Child<Space2D>[] };

/** An area to cast or test. `position` is its centre. */
export type Area = { position: Vec2D; angle?: number } & (
  | { type: 'point' }
  | { type: 'circle'; radius: number }
  | { type: 'capsule'; radius: number; height: number }
  | { type: 'box'; half: Vec2D }
);

/** What a tile's material is. With neither `rects` nor `polygon` it fills its tile. */
export interface TileMaterial {
  role?: Role;
  /** The solid side under the role 'one_way'. */
  oneWay?: Vec2D;
  /** Up to 8, in a tile that runs from 0 to 1: slabs, stairs. */
  rects?: readonly Rect2D[];
  /** A convex part, such as a slope. */
  polygon?: Points2D;
}

/** Two dimensions. Angles are in radians, from +X towards +Y. */
export interface Space2D {
  suffix: '2D';
  vector: Vec2D;
  pose: Pose2D;
  matrix: never;
  region: Rect2D;
  cell: Tile2D;
  volume: Area;
  shape: ShapeOptions2D;
  material: TileMaterial;
  part: {
    /** Of a chain. */
    segment: number;
    /** Of a tile map. */
    tile: Tile2D;
    /** Of a tile: 0 to 3 for -X, +X, -Y, +Y; otherwise -1. */
    side: number;
  };
  body: {
    /** Seen from above: no ground, and the position is its centre. See `topDownSettings`. */
    topDown?: boolean;
  };
}
