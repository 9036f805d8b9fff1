/** Plays side-on scenes with `amble run`, and reads their traces. docs/scenes.md has the formats. */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export type Point = [x: number, y: number];

export interface Solid {
  points: Point[];
  motion?: { ticks: number; velocity: Point }[];
}

export interface Tick {
  position: Point;
  grounded: boolean;
}

export function box(left: number, bottom: number, right: number, top: number): Solid {
  return {
    points: [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
    ],
  };
}

export function play(solids: Solid[], character: object): Tick[] {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'amble-'));
  try {
    const file = path.join(folder, 'scene.json');
    const colliders = solids.map((solid) => ({ shape: 'polygon', ...solid }));
    const characters = [{ position: [0, 0.01], ...character }];
    fs.writeFileSync(file, JSON.stringify({ format: 1, dimensions: 2, colliders, characters }));
    const command = process.env.AMBLE ?? 'build/amble';
    const trace = execFileSync(command, ['run', file, '--trace', '-'], { encoding: 'utf8' });
    return trace
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as Tick);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
