import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  defaultSettings,
  rect,
  scaledSettings,
  topDownSettings,
  World2D,
  type ShapeOptions2D,
} from 'amble';

import { DT, near, SKIN, walk } from './support.js';

const v = (x: number, y: number) => ({ x, y });

/** Each shape, and its height over x = 0.6. */
const SHAPES: [ShapeOptions2D, number][] = [
  [{ type: 'line', normal: v(0, 1), offset: 2 }, 2],
  [{ type: 'box', half: v(1, 3) }, 3],
  [{ type: 'circle', radius: 1 }, 0.8],
  [{ type: 'capsule', radius: 1, height: 4 }, 1.8],
  [{ type: 'ellipse', radii: v(1, 2) }, 1.6],
  [{ type: 'polygon', points: [0, 0, 1, 0, 1, 2] }, 1.2],
  [{ type: 'chain', points: [v(0, 0), v(1, -1), v(1, 3)], loop: true, materials: [1, 2, 3] }, 1.8],
  [
    { type: 'compound', children: [{ shape: { type: 'box', half: v(2, 1) }, angle: Math.PI / 2 }] },
    2,
  ],
];

for (const [shape, top] of SHAPES) {
  test(`a 2D ray meets the true surface: ${shape.type}`, () => {
    const world = new World2D();
    world.addCollider({ shape });
    near(world.raycast(v(0.6, 10), v(0, -20))?.point.y, top, 1e-4);
  });
}

test('a platformer in pixels with y down lands on tiles and stops at a wall', () => {
  const world = new World2D();
  const tiles = world.createTiles({ cell: 16 });
  world.addCollider({ shape: tiles });
  tiles.fill(v(0, 10), v(20, 10), 1);
  tiles.write(v(8, 8), v(8, 9), [2, 2]);
  const settings = scaledSettings(defaultSettings(), 16);
  const hero = world.addCharacter({ ...settings, position: v(32, 100), up: v(0, -1) });
  walk(world, hero, {}, 40);
  walk(world, hero, { wish: v(1, 0) }, 90);
  near(hero.position.x, 16 * (8 - 0.3 - SKIN));
  near(hero.position.y, 16 * (10 - SKIN));
  assert.deepEqual(Object.keys(hero.position), ['x', 'y']);
  assert.deepEqual(hero.ground?.tile, v(7, 10));
  const contact = hero.contacts.find(({ kind }) => kind === 'wall');
  assert.deepEqual([contact?.material, contact?.side], [2, 0]);

  tiles.define(1, { rects: [{ corner: v(0, 0.5), size: v(1, 0.5) }] });
  near(hero.floor(100)?.distance, 8);
});

test('a top-down character slides round, and a turned collider reads back', () => {
  const world = new World2D();
  const wall = world.addCollider({ shape: { type: 'box', half: v(9, 1) }, position: v(3, 0) });
  wall.teleport({ angle: Math.PI / 2 });
  near(wall.pose.angle, Math.PI / 2);
  const character = world.addCharacter({ ...topDownSettings(), topDown: true });
  world.stepCrowd([{ character, move: v(4, 1) }], DT);
  near(character.position.x, 2 - 0.3 - SKIN);
  near(character.position.y, 1);
  near(world.cast(character.volume, v(1, 0))?.distance, SKIN);
  const corners = new Set<string>();
  const line = (from: { x: number; y: number }) =>
    corners.add(`${Math.round(from.x)} ${Math.round(from.y)}`);
  world.draw(
    { corner: v(-20, -20), size: v(40, 40) },
    { line: (from, to) => [from, to].map(line) },
  );
  assert.deepEqual([...corners].sort(), ['2 -9', '2 9', '4 -9', '4 9']);
});

test('the rectangle kit', () => {
  const body = { corner: v(10, 10), size: v(2, 2) };
  const around = { corner: v(0, 0), size: v(32, 32) };
  const ahead = { corner: v(14, 0), size: v(1, 32) };
  assert.equal(rect.sweep(body, v(4, 0), ahead)?.time, 0.5);
  assert.equal(rect.sweep(body, v(-4, 0), ahead), null);
  assert.deepEqual(rect.sweepInterval({ start: 0, size: 1 }, 4, { start: 2, size: 1 }), {
    time: 0.25,
    normal: -1,
  });
  near(rect.penetration(body, around).x, -12);
  const { corner, wallX, wallY } = rect.slide(body, v(4, 1), [around, ahead]);
  assert.deepEqual({ corner, wallX, wallY }, { corner: v(12, 11), wallX: 1, wallY: undefined });
  near(rect.slideSafe(body, v(5, 0), [around]).corner.x, -2, 1e-3);
});
