/** The work that both controllers are given. */
import { MathUtils } from 'three';

export const DT = 1 / 60;
export const BODY = {
  radius: 0.3,
  height: 1.8,
  skin: 0.01,
  stepHeight: 0.3,
  snapDistance: 0.3,
  maxSlope: Math.PI / 4,
};
export const CHARACTERS = 64;

const TICKS = 600;
const TICKS_PER_HEADING = 60;
const JUMPS_PER_TICK = 1 / 120;
const [SPEED, JUMP_SPEED, GRAVITY] = [5, 6, 20];

export interface Point {
  x: number;
  y: number;
  z: number;
}

export interface Level {
  name: string;
  vertices: Float32Array;
  indices: Uint32Array;
  spawns: Point[];
  /** A character below this has left the level, and starts again. */
  bottom: number;
}

export interface Walker {
  readonly position: Readonly<Point>;
  readonly grounded: boolean;
  move(displacement: Point, dt: number): void;
  teleport(feet: Point): void;
}

export interface Peer {
  name: string;
  /** One walker for each of the level's spawns. */
  load(level: Level): { walkers: Walker[]; dispose(): void };
}

export function randomNumbers(seed: number): () => number {
  MathUtils.seededRandom(seed);
  return () => MathUtils.seededRandom();
}

const cpuMicroseconds = () => process.cpuUsage().user + process.cpuUsage().system;

/** Each character runs, turns every second and jumps now and then. They ignore each other. */
export function run(peer: Peer, level: Level) {
  const loaded = peer.load(level);
  const random = randomNumbers(1);
  const runners = loaded.walkers.map((walker, index) => ({
    walker,
    spawn: level.spawns[index] ?? walker.position,
    step: { x: 0, y: 0, z: 0 },
    chance: Float64Array.from({ length: TICKS }, random),
  }));
  let [distance, grounded] = [0, 0];
  const start = cpuMicroseconds();
  for (let tick = 0; tick < TICKS; tick++) {
    for (const { walker, spawn, step, chance } of runners) {
      const draw = chance[tick] ?? 0;
      if (tick % TICKS_PER_HEADING === 0) {
        step.x = SPEED * DT * Math.sin(2 * Math.PI * draw);
        step.z = SPEED * DT * Math.cos(2 * Math.PI * draw);
      }
      if (walker.grounded && step.y <= 0) step.y = draw < JUMPS_PER_TICK ? JUMP_SPEED * DT : 0;
      step.y -= GRAVITY * DT * DT;
      const { x, z } = walker.position;
      walker.move(step, DT);
      const after = walker.position;
      distance += Math.sqrt((after.x - x) ** 2 + (after.z - z) ** 2);
      grounded += Number(walker.grounded);
      if (after.y < level.bottom) {
        walker.teleport(spawn);
        step.y = 0;
      }
    }
  }
  const moves = TICKS * runners.length;
  const microseconds = (cpuMicroseconds() - start) / moves;
  loaded.dispose();
  return { microseconds, distance: distance / runners.length, grounded: grounded / moves };
}
