import type { Object3D } from 'three';

import type { Spawn } from '../sim/actor.js';
import type { Leg, Numbers, SceneCollider, SolidShape } from '../sim/scene.js';
import type { Session } from '../sim/session.js';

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

export interface Level {
  title: string;
  hint: string;
  dimensions: 2 | 3;
  props: Prop[];
  labels?: Label[];
  /** These two are drawn, and not met. */
  backdrop?: Prop[];
  scenery?: Object3D;
  night?: boolean;
  /** How far one sees, where that is unusually far. */
  extent?: number;
  player: Spawn;
  /** How the camera starts. A distance of 0 is the first person. */
  view?: { pitch?: number; distance?: number };
  crowd?: Spawn[];
  /** A player who falls below this height starts again. */
  bottom?: number;
  /** The grid that can be dug, and what to build with. The first of the stock is in hand. */
  building?: { grid: string; stock: { name: string; material: number }[] };
  /** The level's own logic, before each tick. It acts through edits, changes and steering. */
  rules?(session: Session): void;
}
