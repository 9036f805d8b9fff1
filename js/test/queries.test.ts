import assert from 'node:assert/strict';
import { test } from 'node:test';

import { capsule, math, World, type Vec3 } from 'amble';

import { near, SKIN, v, WALL, yard } from './support.js';

test('casts stop where the volume touches', () => {
  const { world, hero } = yard();
  const wall = world.addCollider(WALL);
  const [position, east] = [v(0, 2, 0), v(9, 0, 0)];
  near(world.cast({ type: 'sphere', position, radius: 0.5 }, east)?.distance, 1.5);
  near(world.cast({ type: 'box', position, half: v(0.25, 1, 1) }, east)?.distance, 1.75);
  const rotation = math.quatFromAxisAngle(v(0, 0, 1), Math.PI / 2);
  near(
    world.cast({ type: 'capsule', position, rotation, radius: 0.1, height: 2 }, east)?.distance,
    1,
  );
  near(world.cast(hero.volume, east)?.distance, 1.7);
  assert.equal(world.raycast(position, east, { ignore: [wall] }), null);
});

test('a query fills the hit that it is given', () => {
  const { world, floor, hero } = yard();
  const hit = world.createHit();
  assert.equal(world.raycast(v(0, 2, 0), v(0, -5, 0), undefined, hit), hit);
  assert.equal(hit.collider, floor);
  near(hit.distance, 2);
  hero.teleport(v(0, 3, 0));
  near(hero.floor(10, hit)?.distance, 3 - SKIN);
});

test('all hits come back, however many there are', () => {
  const world = new World();
  const shape = world.createShape({ type: 'sphere', radius: 0.25 });
  const beads = Array.from({ length: 700 }, (_, x) =>
    world.addCollider({ shape, position: v(x + 1, 0, 0) }),
  );
  const hits = world.castAll({ type: 'point', position: v(0, 0, 0) }, v(1000, 0, 0), {
    accept: () => true,
  });
  assert.deepEqual(
    hits.map(({ key }) => key),
    beads.map(({ key }) => key),
  );
  assert.equal(world.collidersIn({ min: v(0, -1, -1), max: v(3, 1, 1) }).length, 3);
});

test('overlap, penetration and the closest point', () => {
  const world = new World();
  world.addCollider(WALL);
  const ballAt = (x: number) => ({ type: 'sphere', position: v(x, 0, 0), radius: 1 }) as const;
  assert.ok(world.overlaps(ballAt(1.25)) && !world.overlaps(ballAt(0.5)));
  const [inside] = world.penetrations(ballAt(1.25));
  near(inside?.distance, 0.25);
  near(inside?.normal.x, -1);
  near(world.closestPoint(v(-1, 0, 0), 5)?.distance, 3);
  assert.equal(world.closestPoint(v(-1, 0, 0), 2), null);
});

test('a callback may ask its own questions', () => {
  const { world, floor } = yard();
  const wall = world.addCollider(WALL);
  const accept = () => world.raycast(v(0, 1, 0), v(0, -2, 0))?.collider === floor;
  const hit = world.raycast(v(0, 2, 0), v(9, 0, 0), { accept });
  assert.equal(hit?.collider, wall);
  near(hit.distance, 2);
});

test('debug drawing gives the edges of a box, and a line on a character', () => {
  const world = new World();
  world.addCollider({ shape: { type: 'box', half: v(1, 2, 3) } });
  const ends: Vec3[] = [];
  const texts: string[] = [];
  const painter = {
    line: (from: Vec3, to: Vec3) => void ends.push({ ...from }, { ...to }),
    text: (_: Vec3, text: string) => void texts.push(text),
  };
  world.draw({ min: v(-9, -9, -9), max: v(9, 9, 9) }, painter);
  assert.equal(ends.length, 24);
  for (const { x, y, z } of ends) assert.deepEqual([x, y, z].map(Math.abs), [1, 2, 3]);
  world.addCharacter({ position: v(9, 0, 0) }).draw(painter);
  assert.match(texts.join(), /\w+/);
});

test('the maths and capsule helpers', () => {
  near(math.sin(1), Math.sin(1), 1e-15);
  near(math.rotate(math.quatBetween(v(1, 0, 0), v(0, 0, 1)), v(2, 0, 0)).z, 2);
  const body = { up: v(0, 0, 1), radius: 0.3, height: 1.8 };
  near(capsule.segment(body, v(0, 0, 0)).head.z, 0.6);
  near(capsule.walkShape(body, 0.3).offset.z, 0.15);
});
