import assert from 'node:assert/strict';
import { test } from 'node:test';

import { World2D } from 'amble';

import { DT, near, SKIN, v, walk, WALL, yard } from './support.js';

test('a character is drawn between two ticks, and not across a teleport', () => {
  const { world, hero } = yard();
  walk(world, hero, { wish: v(1, 0, 0) }, 30);
  const look = hero.interpolate(0.25);
  near(look.position.x, hero.position.x - 0.75 * 6 * DT);
  near(look.eye.y, SKIN + 1.62);
  hero.teleport(v(-20, SKIN, 0));
  assert.equal(hero.interpolate(0.25, look), look);
  near(look.position.x, -20);
  assert.throws(() => hero.interpolate(NaN), /fraction/);
});

test('a camera arm stops short of a wall, and lets out again by degrees', () => {
  const { world } = yard();
  const wall = world.addCollider(WALL);
  const arm = world.createCameraArm({ radius: 0.25, cushion: 0 });
  const reach = () => arm.update(v(0, 1, 0), v(6, 0, 0), DT).x;
  near(reach(), 2 - 0.25);
  wall.destroy();
  const next = reach();
  assert.ok(next > 1.75 && next < 2.5);
  arm.reset();
  near(reach(), 6);
  assert.throws(() => world.createCameraArm({ radios: 1 } as never), /radios/);
});

test('a correction hides a jump for its time, in 2D too', () => {
  const correction = new World2D().createCorrection({ time: 0.2 });
  correction.add({ x: 1, y: 0 }, { x: 0, y: 0 });
  assert.deepEqual(correction.offset, { x: 1, y: 0 });
  correction.advance(0.1);
  assert.ok(correction.offset.x > 0 && correction.offset.x < 1);
  correction.advance(0.1);
  near(correction.offset.x, 0);
});
