/** The public types that 3D and 2D share. `S` is Space3D unless it is given as Space2D. */
import type { Space3D } from './3d/types.js';
import type { Character } from './character.js';
import type { Collider } from './collider.js';
import type { ContactKind, EventKind, Input as Input3D, Role, Vec3 } from './generated/c.js';

/** The types that differ between three dimensions and two. */
export interface Space {
  /** Ends the names of this space's C structs. */
  suffix: string;
  vector: object;
  pose: { position: object };
  matrix: object;
  region: object;
  cell: object;
  volume: object;
  shape: object;
  material: object;
  /** What a surface says about the part of a shape. */
  part: object;
  /** The options of a character that the other space lacks. */
  body: object;
}

/** A vector that is only read: any object with the right coordinates, such as three.js's. */
export type VectorLike<S extends Space = Space3D> = Readonly<S['vector']>;

/** A struct of the 3D face, with the vectors of a space. */
export type InSpace<Struct, S extends Space> = {
  [Key in keyof Struct]: Struct[Key] extends Vec3 ? S['vector'] : Struct[Key];
};

/** A pose whose parts may be left out. */
export type Placement<S extends Space = Space3D> = Readonly<Partial<S['pose']>>;

/** Who owns a surface. Both handles are undefined if the owner has been destroyed since. */
export interface Owner<S extends Space = Space3D> {
  collider: Collider<S> | undefined;
  character: Character<S> | undefined;
  key: number;
  /** The host's id for a body of a source; otherwise 0. */
  body: number;
}

/** A point on the part of the world that was touched. */
export type Surface<S extends Space = Space3D> = Owner<S> &
  S['part'] & {
    point: S['vector'];
    /** Unit, away from the surface. */
    normal: S['vector'];
    material: number;
    role: Role;
    /** In a compound: the index among the children that it was made from. */
    child: number;
  };

/** What a query found. */
export type Hit<S extends Space = Space3D> = Surface<S> & {
  /** Along a cast, to a closest point or the floor, or the depth of a penetration. */
  distance: number;
  /** The cast began overlapping: the distance is 0, and the normal opposes it. */
  startedInside: boolean;
};

/** What a character stands on, and the velocity of that surface under its feet. */
export type Ground<S extends Space = Space3D> = Surface<S> & { velocity: S['vector'] };

/** A surface that a move met, and what it did to the move. */
export type Contact<S extends Space = Space3D> = Surface<S> & { kind: ContactKind };

/** A collider with a mass that gave way. Apply either the displacement or the impulse. */
export interface Push<S extends Space = Space3D> extends Owner<S> {
  point: S['vector'];
  displacement: S['vector'];
  impulse: S['vector'];
}

/** A contact or a sensor that began, lasted or ended. */
export interface CharacterEvent<S extends Space = Space3D> extends Owner<S> {
  kind: EventKind;
}

/** What a character or a query meets. By default: every solid collider. */
export interface Filter<S extends Space = Space3D> {
  /** Meets what shares a bit of its layer with this. */
  readonly mask?: number | bigint;
  readonly ignore?: readonly Collider<S>[];
  readonly ignoreCharacter?: Character<S>;
  /** Queries only: meet sensors, water and ladders too. */
  readonly sensors?: boolean;
  /** Queries only: meet solid characters too. */
  readonly characters?: boolean;
  /** Other roles for voxel or tile materials, by material. */
  readonly roles?: Readonly<Record<number, Role>>;
  /** Whether to meet an owner. Asked anew on each move and query. */
  readonly accept?: (owner: Owner<S>) => boolean;
  /** The last word on a material's role. `roles` is faster. */
  readonly roleOf?: (material: number, role: Role, grid: Owner<S>) => Role;
}

/** One tick of a player's input. It is only read, so one object can serve every tick. */
export type Input<S extends Space = Space3D> = Partial<InSpace<Input3D, S>>;

/** What one character of a crowd does: the walker's input, or with `move` the mover's. */
export type Command<S extends Space = Space3D> = Input<S> & {
  character: Character<S>;
  move?: S['vector'];
};

/** Receives debug drawing. Colours are 0xRRGGBB, and the points are reused from call to call. */
export interface Painter<S extends Space = Space3D> {
  line(from: VectorLike<S>, to: VectorLike<S>, colour: number): void;
  text?(at: VectorLike<S>, text: string): void;
  /** How far down a character's floor ray looks, in body heights; 10 by default. */
  readonly floorRange?: number;
}
