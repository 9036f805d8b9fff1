import type { Object3D } from 'three';

import type { Spawn } from '../sim/actor.js';
import type { Leg, Numbers, SceneCollider } from '../sim/scene.js';
import type { Session } from '../sim/session.js';

/** How a collider is drawn. One with no look is not. */
export interface Look {
  colour?: number;
  /** Of a grid, by material. */
  palette?: Record<number, number>;
  /** Without the lines, a metre apart, that show its size. */
  plain?: boolean;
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
  /** Drawn, and not met. */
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
  /** The grid that can be dug, and the material to build with. */
  building?: { grid: string; material: number };
  /** The level's own logic, before each tick. It acts through edits, changes and steering. */
  rules?(session: Session): void;
}
