/** Amble, a kinematic character controller. */
import type { Space2D } from './2d/types.js';
import type { Character } from './character.js';
import type { Collider } from './collider.js';
import type { Grid, Shape } from './shape.js';

export { World } from './3d/world.js';
export { World2D, type TileOptions } from './2d/world.js';
export { AmbleError } from './runtime/error.js';
export { bake } from './baking.js';
export { packState, unpackState } from './packing.js';
export { behaviourVersion, selfCheck, version } from './library.js';
export * from './settings.js';
export * as capsule from './3d/capsule.js';
export * as math from './math.js';
export * as rect from './2d/rect.js';

export type * from './2d/types.js';
export type * from './3d/types.js';
export type * from './types.js';
export type { Sink, Source, SourceBody, SourceConvex, SourceOptions } from './3d/source.js';
export type { VoxelGrid, VoxelOptions } from './3d/voxels.js';
export type { AttributeLike, GeometryLike, Indices, Points, Points2D } from './arrays.js';
export type { Character, CharacterOptions } from './character.js';
export type { Collider, ColliderOptions, ColliderPlacement, ColliderSettings } from './collider.js';
export type { Child, Grid, Shape, ShapeSource } from './shape.js';
export type { Ledge, Move, Tick, TickContact, TickHit } from './moves.js';
export type { MatrixLike } from './3d/matrix.js';
export type { ObjectLike } from './three/forms.js';
export type { MeshSettings, ObjectColliders, ObjectOptions } from './three/tree.js';
export type * from './smooth.js';
export type { BaseWorld } from './world.js';
export type {
  Aabb,
  BodyShape,
  Capsule,
  Cell,
  ContactKind,
  ErrorCode,
  EventKind,
  Interval2D as Interval,
  Mode,
  Pose,
  Pose2D,
  Quat,
  Rect2D as Rect,
  Role,
  Settings,
  Slopes,
  Solver,
  StateFlag,
  Stepping,
  SurfaceDef,
  Tile2D as Tile,
  Vec2D as Vec2,
  Vec3,
  WhenStuck,
} from './generated/c.js';

export type Character2D = Character<Space2D>;
export type Collider2D = Collider<Space2D>;
export type Shape2D = Shape<Space2D>;
export type TileMap = Grid<Space2D>;
