/** What the classes need of the C API, in the form that its 3D and 2D faces have in common. */
import type * as c from './generated/c.js';
import type { Core } from './core.js';
import type { Ptr } from './runtime/memory.js';
import type { Input, InSpace, Painter, Placement, Space, VectorLike } from './types.js';

/** The address of this space's form of a struct. */
export type At<S extends Space, Name extends string> = Ptr<`${Name}${S['suffix']}`>;

type World = Ptr<'World'>;
type FilterAt = Ptr<'Filter'>;
type VectorAt<S extends Space> = Ptr<S['suffix'] extends '' ? 'Vec3' : 'Vec2D'>;
type VolumeAt<S extends Space> = Ptr<S['suffix'] extends '' ? 'Volume' : 'Area2D'>;

/** Where a field lies in its struct, in bytes, and its type in TypeScript. */
export interface FieldLayout {
  key: string;
  type: string;
  start: number;
  end: number;
}

/** A generated struct, with a getter for each of `Fields`. */
interface Struct<Address, Fields> {
  byteSize: number;
  fields: readonly FieldLayout[];
  scratch(count?: number): Address;
  item(first: Address, index: number): Address;
  get: { [Key in keyof Fields]: (at: Address) => Fields[Key] };
}

/** A generated struct that crosses whole. */
interface Copied<Address, Value> {
  scratch(): Address;
  of(value: Partial<Value>): Address;
  read(at: Address): Value;
  readInto(at: Address, out: Value): Value;
}

type Each<Keys extends string, Type> = Record<Keys, Type>;

/** The fields of all that lies on a surface. */
type Located<S extends Space> = Each<'point' | 'normal', VectorAt<S>> & {
  surface: At<S, 'Surface'>;
};

export interface ColliderFields<S extends Space> {
  role: c.Role;
  scale: S['vector'];
  layer: number | bigint;
  oneWay: S['vector'];
  surfaceVelocity: S['vector'];
  mass: number;
  material: number;
  key: number | bigint;
  shape: c.ShapeId;
}

export interface CommandFields<S extends Space> {
  character: c.CharacterId;
  moveOnly: boolean;
  displacement: VectorLike<S>;
  input: Input<S>;
}

interface Structs<S extends Space> {
  Vector: {
    byteSize: number;
    scratch(): VectorAt<S>;
    readInto(at: VectorAt<S>, out: S['vector']): S['vector'];
  };
  Pose: {
    read(at: At<S, 'Pose'>): S['pose'];
    readInto(at: At<S, 'Pose'>, out: S['pose']): S['pose'];
  };
  Input: { of(input: Input<S>, name: string): At<S, 'Input'> };
  Command: Struct<At<S, 'Command'>, unknown> & {
    write(at: At<S, 'Command'>, value: CommandFields<S>): void;
  };
  Surface: Struct<
    At<S, 'Surface'>,
    Each<'material' | 'role' | 'child', number> & { owner: Ptr<'Owner'> }
  >;
  Ground: Struct<At<S, 'Ground'>, Located<S> & { velocity: VectorAt<S> }>;
  Contact: Struct<At<S, 'Contact'>, Located<S> & { kind: c.ContactKind }>;
  Push: Struct<
    At<S, 'Push'>,
    Each<'point' | 'displacement' | 'impulse', VectorAt<S>> & { owner: Ptr<'Owner'> }
  >;
  Hit: Struct<
    At<S, 'Hit'>,
    Located<S> & Each<'hit' | 'startedInside', boolean> & { distance: number }
  >;
  Hits: Struct<At<S, 'Hits'>, { count: number }> & {
    of(value: { items: At<S, 'Hit'>; capacity: number; count: number }): At<S, 'Hits'>;
  };
  MoveResult: Struct<
    At<S, 'MoveResult'>,
    Each<'contactCount' | 'pushCount' | 'eventCount', number> & {
      position: VectorAt<S>;
      ground: At<S, 'Ground'>;
      events: Ptr<'Event'>;
    }
  >;
  WalkResult: Struct<At<S, 'WalkResult'>, { move: At<S, 'MoveResult'> }>;
  ColliderDef: Struct<At<S, 'ColliderDef'>, { pose: At<S, 'Pose'> }> & {
    of(value: Partial<ColliderFields<S>>): At<S, 'ColliderDef'>;
    write(at: At<S, 'ColliderDef'>, value: Partial<ColliderFields<S>>): void;
    read(at: At<S, 'ColliderDef'>): ColliderFields<S> & Each<'layer' | 'key', bigint>;
  };
  CharacterDef: Struct<
    At<S, 'CharacterDef'>,
    {
      settings: Ptr<'Settings'>;
      filter: FilterAt;
      position: VectorAt<S>;
      up: VectorAt<S>;
      key: bigint;
    }
  > & {
    of(value: {
      position?: VectorLike<S>;
      up?: VectorLike<S>;
      key?: number;
      filter: undefined;
    }): At<S, 'CharacterDef'>;
  };
  State: Struct<At<S, 'State'>, unknown>;
  Appearance: Copied<At<S, 'Appearance'>, InSpace<c.Appearance, S>>;
  Correction: Copied<At<S, 'Correction'>, InSpace<c.Correction, S>>;
}

type OnCollider<Rest extends unknown[]> = (world: World, id: c.ColliderId, ...rest: Rest) => void;
type OnCharacter<Rest extends unknown[]> = (world: World, id: c.CharacterId, ...rest: Rest) => void;
type OnGrid<Rest extends unknown[]> = (world: World, id: c.ShapeId, ...rest: Rest) => void;
type Query<Question extends unknown[], Answer> = (
  world: World,
  ...rest: [...Question, FilterAt, Answer]
) => void;

interface Functions<S extends Space> {
  worldCreate(def: Ptr<'WorldDef'>, world: Ptr<'pointer'>): void;
  worldShiftOrigin(world: World, to: VectorLike<S>): void;
  colliderCreate(world: World, def: At<S, 'ColliderDef'>, id: Ptr<'ColliderId'>): void;
  colliderGet: OnCollider<[At<S, 'ColliderDef'>]>;
  colliderSet: OnCollider<[At<S, 'ColliderDef'>]>;
  colliderMove: OnCollider<[S['pose']]>;
  colliderTeleport: OnCollider<[S['pose']]>;

  characterCreate(world: World, def: At<S, 'CharacterDef'>, id: Ptr<'CharacterId'>): void;
  characterGet: OnCharacter<[At<S, 'CharacterDef'>]>;
  characterSetUp: OnCharacter<[VectorLike<S>]>;
  characterSetPosition: OnCharacter<[VectorLike<S>]>;
  characterSetVelocity: OnCharacter<[VectorLike<S>]>;
  characterLaunch: OnCharacter<[VectorLike<S>]>;
  characterSetFacing: OnCharacter<[VectorLike<S>]>;
  characterTeleport: OnCharacter<[VectorLike<S>]>;
  characterInspect: OnCharacter<[At<S, 'WalkResult'>]>;
  characterGetState: OnCharacter<[At<S, 'State'>]>;
  characterSetState: OnCharacter<[At<S, 'State'>]>;
  characterInterpolate: OnCharacter<[number, At<S, 'Appearance'>]>;
  correctionAdd(at: At<S, 'Correction'>, before: VectorLike<S>, after: VectorLike<S>): void;
  correctionAdvance(at: At<S, 'Correction'>, dt: number): void;
  cameraArmUpdate: Query<[Ptr<'CameraArm'>, VectorLike<S>, VectorLike<S>, number], VectorAt<S>>;
  characterFloor: OnCharacter<[number, At<S, 'Hit'>]>;
  move: OnCharacter<[VectorLike<S>, number, At<S, 'MoveResult'>]>;
  place: OnCharacter<[VectorLike<S>, number, At<S, 'MoveResult'>]>;
  walk: OnCharacter<[At<S, 'Input'>, number, At<S, 'WalkResult'>]>;
  crowdStep(
    world: World,
    commands: At<S, 'Command'>,
    count: number,
    dt: number,
    jobs: Ptr<'Jobs'>,
    results: At<S, 'WalkResult'>,
  ): void;

  raycast: Query<[VectorLike<S>, VectorLike<S>], At<S, 'Hit'>>;
  cast: Query<[VolumeAt<S>, VectorLike<S>], At<S, 'Hit'>>;
  castAll: Query<[VolumeAt<S>, VectorLike<S>], At<S, 'Hits'>>;
  overlaps: Query<[VolumeAt<S>], Ptr<never>>;
  penetrations: Query<[VolumeAt<S>], At<S, 'Hits'>>;
  closestPoint: Query<[VectorLike<S>, number], At<S, 'Hit'>>;
  collidersIn: Query<[S['region']], At<S, 'Hits'>>;
  waterDepth: Query<[VectorLike<S>, VectorLike<S>], Ptr<never>>;
  drawWorld(world: World, region: S['region'], draw: At<S, 'Draw'>): void;
  drawCharacter: OnCharacter<[At<S, 'Draw'>]>;

  gridSet: OnGrid<[S['cell'], number]>;
  gridFill: OnGrid<[S['cell'], S['cell'], number]>;
  gridWrite: OnGrid<[S['cell'], S['cell'], Ptr<'uint16_t'>]>;
  gridGet: OnGrid<[S['cell'], Ptr<'uint16_t'>]>;
}

/** What each space does in its own way. */
interface Adapters<S extends Space> {
  placementKeys: readonly string[];
  /** 'matrix', where colliders take one. */
  matrixKeys: readonly string[];
  bodyKeys: readonly string[];
  /** The vector with one number on every axis. */
  uniform(value: number): S['vector'];
  /** Writes those parts of a pose that are given. */
  writePose(at: At<S, 'Pose'>, placement: Placement<S>): void;
  /** A whole pose, with the identity for what is left out. */
  poseOf(placement: Placement<S>): S['pose'];
  blankPart(): S['part'];
  readPart(at: At<S, 'Surface'>, out: S['part']): void;
  contact(move: At<S, 'MoveResult'>, index: number): At<S, 'Contact'>;
  push(move: At<S, 'MoveResult'>, index: number): At<S, 'Push'>;
  volume(volume: S['volume']): VolumeAt<S>;
  characterVolume(world: World, id: c.CharacterId): S['volume'];
  draw(painter: Painter<S>): At<S, 'Draw'>;
  createShape(core: Core<S>, options: S['shape'], id: Ptr<'ShapeId'>): void;
  gridDefine: OnGrid<[number, S['material']]>;
  cellCount(min: S['cell'], max: S['cell']): number;
}

export type Backend<S extends Space> = Structs<S> & Functions<S> & Adapters<S>;
