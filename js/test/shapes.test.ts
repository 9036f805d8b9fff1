import assert from 'node:assert/strict';
import { test } from 'node:test';

import { blockySettings, World, type ShapeOptions, type Sink } from 'amble';
import * as THREE from 'three';

import { DT, near, refuses, SKIN, v, walk } from './support.js';

/** The height of whatever lies under a point. */
const topOf = (world: World, x: number, z: number) => world.raycast(v(x, 10, z), v(0, -20, 0));

function worldOf(shape: ShapeOptions): World {
  const world = new World();
  world.addCollider({ shape });
  return world;
}

const SLOPE = [0, 0, 0, 0, 0, 2, 2, 2, 0];
const interleaved = new THREE.InterleavedBuffer(
  new Float32Array([9, 0, 0, 0, 9, 0, 0, 2, 9, 2, 2, 0]),
  4,
);
const quantised = new THREE.BufferAttribute(
  new Int16Array(SLOPE.map((each) => (each * 32767) / 2)),
  3,
  true,
);
const crate = new THREE.BoxGeometry(2, 3, 2);
const ball: ShapeOptions = { type: 'sphere', radius: 1 };

/** Each shape, and its height over (0.6, 0.1). */
const OUT = Math.hypot(0.6, 0.1);
const SHAPES: Record<string, [ShapeOptions, number]> = {
  plane: [{ type: 'plane', normal: v(0, 2, 0), offset: 3 }, 3],
  box: [{ type: 'box', half: v(1, 2, 3) }, 2],
  wedge: [{ type: 'wedge', half: v(1, 2, 3) }, 1.2],
  sphere: [ball, Math.sqrt(1 - OUT ** 2)],
  capsule: [{ type: 'capsule', radius: 1, height: 6 }, 2 + Math.sqrt(1 - OUT ** 2)],
  cylinder: [{ type: 'cylinder', radius: 1, height: 6 }, 3],
  cone: [{ type: 'cone', radius: 1, height: 6 }, 3 - 6 * OUT],
  ellipsoid: [{ type: 'ellipsoid', radii: v(1, 3, 1) }, 3 * Math.sqrt(1 - OUT ** 2)],
  torus: [{ type: 'torus', major: OUT, minor: 0.25 }, 0.25],
  hull: [{ type: 'hull', points: [v(0, 0, 0), v(0, 0, 2), v(2, 2, 0), v(0, -5, 0)] }, 0.6],
  'mesh of plain arrays': [{ type: 'mesh', vertices: SLOPE, indices: [0, 1, 2] }, 0.6],
  'mesh in part of a buffer': [
    { type: 'mesh', vertices: new Float32Array([7, ...SLOPE]).subarray(1) },
    0.6,
  ],
  'interleaved attribute': [
    { type: 'mesh', vertices: new THREE.InterleavedBufferAttribute(interleaved, 3, 1) },
    0.6,
  ],
  'normalised attribute': [{ type: 'mesh', vertices: quantised }, 0.6],
  'indexed geometry': [{ type: 'mesh', geometry: crate }, 1.5],
  'pair of attributes': [
    { type: 'mesh', vertices: crate.getAttribute('position'), indices: crate.index },
    1.5,
  ],
  'hull of a geometry': [{ type: 'hull', geometry: crate }, 1.5],
  'unindexed geometry': [{ type: 'mesh', geometry: crate.toNonIndexed() }, 1.5],
  heightfield: [
    {
      type: 'heightfield',
      heights: [0, 1, 2, 4, 5, 6],
      columns: 3,
      rows: 2,
      cell: { x: 0.5, z: 1 },
    },
    1.6,
  ],
  'sampled field': [
    { type: 'sdf', values: [-1, -1, 1, 1, -1, -1, 1, 1], counts: v(2, 2, 2), cell: 2 },
    1,
  ],
  'field by callback': [
    {
      type: 'sdf',
      distance: ({ x, y, z }) => Math.hypot(x, y, z) - 1,
      bounds: { min: v(-1, -1, -1), max: v(1, 1, 1) },
    },
    Math.sqrt(1 - OUT ** 2),
  ],
  compound: [
    {
      type: 'compound',
      children: [
        {
          shape: { type: 'compound', children: [{ shape: ball, position: v(0.6, 1, 0) }] },
          position: v(0, 2, 0.1),
        },
      ],
    },
    4,
  ],
};

for (const [name, [shape, top]] of Object.entries(SHAPES)) {
  test(`a ray meets the true surface: ${name}`, () => {
    near(topOf(worldOf(shape), 0.6, 0.1)?.point.y, top, 1e-4);
  });
}

test("a collider takes three.js's vectors and quaternions, and shares a shape", () => {
  const world = new World();
  const shape = world.createShape({ type: 'mesh', geometry: new THREE.BoxGeometry(1, 1, 1) });
  const rotation = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0, 0, 1), Math.PI / 2);
  world.addCollider({ shape, position: new THREE.Vector3(5, 0, 0), rotation, scale: v(4, 1, 1) });
  world.addCollider({ shape, scale: 3 });
  shape.release();
  near(topOf(world, 5, 0.1)?.point.y, 2);
  near(topOf(world, 0, 0.1)?.point.y, 1.5);
  refuses(() => world.addCollider({ shape }), /shape/, 'stale_id');
});

test('a mesh that makes the memory grow leaves earlier characters readable', () => {
  const world = new World();
  const hero = world.addCharacter({ position: v(1, 2, 3) });
  const geometry = new THREE.PlaneGeometry(100, 100, 250, 250).rotateX(-Math.PI / 2);
  const materials = new Uint16Array(2 * 250 * 250).fill(9);
  world.addCollider({ shape: { type: 'mesh', geometry, materials } });
  assert.deepEqual(hero.position, v(1, 2, 3));
  walk(world, hero, {}, 60);
  near(hero.position.y, SKIN);
  assert.equal(hero.ground?.material, 9);
});

test('null is a hole in a height field', () => {
  const world = worldOf({
    type: 'heightfield',
    heights: [null, 0, 0, 0, 0, 0],
    columns: 3,
    rows: 2,
  });
  assert.equal(topOf(world, 0.5, 0.4), null);
  assert.deepEqual(topOf(world, 1.5, 0.4)?.cell, v(1, 0, 0));
});

test('voxels are filled, shaped and dug', () => {
  const world = new World();
  const grid = world.createVoxels();
  world.addCollider({ shape: grid });
  grid.fill(v(-5, -3, -5), v(5, -1, 5), 1);
  grid.define(2, { boxes: [{ min: v(0, 0, 0), max: v(1, 0.5, 1) }] });
  grid.write(v(2, 0, 0), v(3, 0, 0), [2, 3]);
  assert.equal(grid.get(v(3, 0, 0)), 3);
  near(topOf(world, 2.5, 0.5)?.point.y, 0.5);
  const { cell, face, material } = topOf(world, 3.5, 0.5) ?? {};
  assert.deepEqual({ cell, face, material }, { cell: v(3, 0, 0), face: 3, material: 3 });

  const down = [v(3.5, 10, 0.5), v(0, -20, 0)] as const;
  near(world.raycast(...down, { roles: { 3: 'passable' } })?.point.y, 0);
  near(
    world.raycast(...down, { roleOf: (each, role) => (each === 3 ? 'passable' : role) })?.point.y,
    0,
  );

  const miner = world.addCharacter({ ...blockySettings(), position: v(0.5, 0.001, 0.5) });
  grid.set(v(0, -1, 0), 0);
  walk(world, miner, {}, 40);
  near(miner.position.y, -1 + 0.001);
});

test("a grid reads the game's own storage", () => {
  const world = new World();
  let top = 0;
  const read = (x: number, y: number) => (x < 0 ? undefined : Number(y <= top));
  const grid = world.createVoxels({ read, unloaded: 5, min: v(-4, -4, -4), max: v(4, 4, 4) });
  world.addCollider({ shape: grid });
  assert.equal(topOf(world, -1.5, 0.5)?.material, 5);
  const hero = world.addCharacter({ position: v(2, 1 + SKIN, 0) });
  walk(world, hero, {}, 2);
  top = -1;
  grid.cellsChanged(v(0, 0, -4), v(4, 0, 4));
  walk(world, hero, {}, 40);
  near(hero.position.y, SKIN);
});

test("a source hands over another engine's bodies", () => {
  const world = new World();
  let kept: Sink | undefined;
  const source = world.addSource({
    gather(_, sink) {
      kept = sink;
      sink.body({ id: 11 });
      sink.triangle(1, [v(-50, 0, -50), v(50, 0, -50), v(0, 0, 50)], 4);
      sink.body({ id: 12, position: v(3, 0, 0) });
      sink.convex({ id: 1, type: 'box', half: v(1, 5, 5) });
    },
  });
  const hero = world.addCharacter({ position: v(0, SKIN, 0) });
  hero.move(v(4, 0, 0), DT);
  near(hero.position.x, 2 - 0.3 - SKIN);
  assert.equal(hero.ground?.collider, source);
  assert.deepEqual([hero.ground.body, hero.ground.material], [11, 4]);
  refuses(() => kept?.body({ id: 1 }), /only during gather/);
});
