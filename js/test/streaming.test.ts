import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';

import { bake, packState, unpackState, World, World2D } from 'amble';

import { DT, near, refuses, SKIN, v, walk, yard } from './support.js';

const RAMP = { type: 'mesh', vertices: [-9, 0, -9, 9, 2, -9, 0, 1, 9] } as const;

test('a worker bakes a shape that gives the bits of one made here', async () => {
  const source = `const { parentPort, workerData } = require('node:worker_threads');
    import(workerData.url).then(({ bake }) => {
      const data = bake(workerData.shape);
      parentPort.postMessage(data, [data.buffer]);
    });`;
  const workerData = { url: new URL('../dist/index.js', import.meta.url).href, shape: RAMP };
  const [data] = (await once(new Worker(source, { eval: true, workerData }), 'message')) as [
    Uint8Array,
  ];
  const hashes = [RAMP, { type: 'baked', data } as const].map((shape) => {
    const world = new World();
    world.addCollider({ shape });
    const hero = world.addCharacter({ position: v(0, 2, 0) });
    walk(world, hero, { wish: v(0.3, 0, 0) }, 60);
    assert.ok(hero.grounded);
    return world.hash();
  });
  assert.equal(hashes[0], hashes[1]);
  refuses(() => new World().createShape({ type: 'baked', data: data.slice(1) }), /data/, 'corrupt');
  refuses(() => bake({ type: 'box' } as never), /one of "mesh"/);
});

test('each kind that can be baked comes back', () => {
  const heights = { type: 'heightfield', heights: [0, 4, 0, 4], columns: 2, rows: 2 } as const;
  const hull = { type: 'hull', points: [-9, 1, -9, 9, 1, -9, 0, 1, 9, 0, 0, 0] } as const;
  for (const shape of [heights, hull]) {
    const world = new World();
    world.addCollider({ shape: { type: 'baked', data: bake(shape) } });
    near(world.raycast(v(0.25, 9, 0.5), v(0, -20, 0))?.point.y, 1);
  }
  for (const type of ['chain', 'polygon'] as const) {
    const world = new World2D();
    world.addCollider({
      shape: { type: 'baked', data: bake({ type, points: [0, 0, 4, 4, 4, 0] }) },
    });
    near(world.raycast({ x: 1, y: 9 }, { x: 0, y: -20 })?.point.y, 1);
  }
});

test('the origin shifts, and the tick can be set', () => {
  const { world, hero } = yard();
  world.shiftOrigin(v(10, 2, 0));
  world.tick = 500;
  hero.walk({}, DT);
  assert.deepEqual(
    [world.origin, world.tick, hero.position.x, hero.grounded],
    [v(10, 2, 0), 500, -10, true],
  );
  near(hero.position.y, SKIN - 2);
  const flat = new World2D();
  flat.shiftOrigin({ x: 1, y: 2 });
  assert.deepEqual(flat.origin, { x: 1, y: 2 });
});

test('a state is packed against an earlier one', () => {
  const { world, hero } = yard();
  const base = hero.getState();
  walk(world, hero, { wish: v(1, 0, 0) }, 1);
  const packed = packState(hero.getState(), base);
  assert.ok(packed.length < 80);
  assert.deepEqual(unpackState(packed, base), hero.getState());
  assert.deepEqual(unpackState(packState(base)), base);
  refuses(() => unpackState(packed), /data/, 'corrupt');
});

test('a failed restore says which key is missing', () => {
  const { world } = yard();
  const guest = world.addCharacter({ key: 77 });
  const saved = world.save();
  guest.destroy();
  assert.throws(() => world.restore(saved), {
    missing: { kind: 'character', key: 77 },
    message: /77/,
  });
});
