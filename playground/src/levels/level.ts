import type { Move, Settings, Vec3 } from 'amble';
import type { Matrix4, Object3D } from 'three';

import type { Spawn } from '../sim/actor.js';
import type { Leg, Numbers, SceneCollider, SolidShape } from '../sim/scene.js';
import type { Session } from '../sim/session.js';
import type { EitherSpace } from '../sim/space.js';
import type { PresetName } from '../tuning/presets.js';

/** A surface's pattern. The squares of `checks` are a metre wide, and `land` has its shore at 0. */
export type Finish =
  | 'checks'
  | 'plain'
  | 'facets'
  | 'blocks'
  | 'planks'
  | 'belt'
  | 'land'
  | 'globe'
  | 'water'
  | 'glow';

/** How a collider is drawn. One with no look is not. */
export interface Look {
  colour?: number;
  /** Of a grid, by material: one colour, or those of its top and its sides. */
  palette?: Record<number, number | readonly [number, number]>;
  /** 'checks' by default. */
  finish?: Finish;
  /** Drawn in place of its own. */
  shape?: SolidShape;
  twirls?: boolean;
}

export type Prop = SceneCollider & {
  look?: Look;
  /** Its motion, over and over. */
  cycle?: Leg[];
};

export interface Label {
  text: string;
  position: Numbers;
}

/** A place to put the player. */
export interface Start {
  position: Vec3;
  up?: Vec3;
  /** A direction to look in; -Z by default. */
  ahead?: Vec3;
}

/** A sensor on a race's way, and where one who falls after it goes on from. */
export interface Gate {
  sensor: string;
  start: Start;
}

export interface Building {
  grid: string;
  /** The first is in hand. What hangs on a wall has a material for each: -X, +X, -Z and +Z of it. */
  stock: { name: string; materials: number[] }[];
  /** A material that cannot be dug, and that runs into a hole beside it. */
  sea: number;
}

export interface Level {
  title: string;
  hint: string;
  dimensions: 2 | 3;
  props: Prop[];
  labels?: Label[];
  /** These two are drawn, and not met. */
  backdrop?: Prop[];
  scenery?: { object: Object3D; matrix: Matrix4 };
  night?: boolean;
  /** How far one sees, where that is unusually far. */
  extent?: number;
  start: Start;
  /** Other floors that the level may be played on, the likeliest first. */
  otherStarts?: Start[];
  /** The player's settings: a preset, and what the level needs over any preset. */
  preset?: PresetName;
  settings?: Partial<Settings>;
  /** The player's moves that are the game's own. */
  moves?: Move<EitherSpace>[];
  /** The first starts the clock, and the last is the goal. */
  gates?: Gate[];
  /** How the camera starts. A distance of 0 is the first person. */
  view?: { pitch?: number; distance?: number };
  crowd?: Spawn[];
  /** A player who falls below this height starts again. */
  bottom?: number;
  building?: Building;
  /** The level's own logic, before each tick. It acts through edits, changes and steering. */
  rules?(session: Session): void;
}
