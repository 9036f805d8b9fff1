import assert from 'node:assert/strict';

import {
  AmbleError,
  World,
  type BaseWorld,
  type Character,
  type ErrorCode,
  type Input,
  type Space,
} from 'amble';

export const DT = 1 / 60;
export const SKIN = 0.01;

export const v = (x: number, y: number, z: number) => ({ x, y, z });

export function near(actual: number | undefined, expected: number, tolerance = 1e-6): void {
  assert.ok(Math.abs((actual ?? NaN) - expected) <= tolerance, `${actual} is not ${expected}`);
}

export function refuses(call: () => unknown, message: RegExp, code: ErrorCode = 'invalid'): void {
  assert.throws(call, (error) => {
    assert.ok(error instanceof AmbleError, String(error));
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  });
}

/** A floor at y = 0, with a character standing at the origin. */
export function yard() {
  const world = new World();
  const floor = world.addCollider({ shape: { type: 'plane', normal: v(0, 1, 0) } });
  const hero = world.addCharacter({ position: v(0, SKIN, 0) });
  hero.walk({}, DT);
  return { world, floor, hero };
}

/** A wall whose near face is at x = 2. */
export const WALL = { shape: { type: 'box', half: v(1, 5, 5) }, position: v(3, 0, 0) } as const;

export function walk<S extends Space>(
  world: BaseWorld<S>,
  hero: Character<S>,
  input: Input<S>,
  ticks: number,
): void {
  for (let tick = 0; tick < ticks; tick++) {
    world.advance(DT);
    hero.walk(input, DT);
  }
}
