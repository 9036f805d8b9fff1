import assert from 'node:assert/strict';
import { test } from 'node:test';

import { World, type ShapeOptions } from 'amble';

import { DT, near, refuses, SKIN, v, WALL, yard } from './support.js';

/** What a caller without types could pass. */
const untyped = (value: unknown) => value as never;

test('bad input names its cause and changes nothing', () => {
  const { world, hero } = yard();
  const hash = world.hash();
  refuses(() => hero.move(v(NaN, 0, 0), DT), /displacement/);
  refuses(() => hero.move(untyped([1, 0, 0]), DT), /displacement\.x must be a number/);
  refuses(() => hero.move(untyped(undefined), DT), /displacement must be an object with x, y, z/);
  refuses(() => hero.walk({}, untyped(undefined)), /dt/);
  refuses(() => hero.configure({ stepHeight: -1 }), /^stepHeight /);
  refuses(() => hero.configure({ maxSlides: 1.5 }), /maxSlides must be a whole number/);
  refuses(() => hero.configure({ solver: untyped('fast') }), /solver must be one of "swept", "d/);
  refuses(() => hero.configure(untyped({ walk_speed: 1 })), /did you mean walkSpeed/);
  refuses(() => world.addCharacter({ radius: 0 }), /radius/);
  refuses(() => world.addCharacter({ key: -1 }), /key/);
  refuses(() => world.addCollider({ ...WALL, layer: 0.5 }), /layer/);
  refuses(() => world.addCollider(untyped({})), /shape must be/);
  refuses(() => world.addCollider(untyped({ ...WALL, quaternion: {} })), /options are .*rotation/);
  refuses(() => world.stepCrowd([{ character: hero }, { character: hero }], DT), /twice/);
  assert.equal(world.hash(), hash);
  assert.deepEqual([world.colliders.length, world.characters.length], [1, 1]);
  assert.equal(hero.position.x, 0);
});

test('a slip that JavaScript would let pass is refused', () => {
  const { world, floor, hero } = yard();
  const hash = world.hash();
  const ray = (filter: unknown) => world.raycast(v(0, 1, 0), v(0, -2, 0), untyped(filter));
  const add = (shape: unknown) => world.addCollider({ shape: untyped(shape) });
  const slips: [() => unknown, RegExp][] = [
    [() => hero.walk(untyped(v(1, 0, 0)), DT), /x is not an option.*wish/],
    [() => hero.walk({ wish: untyped({ x: 1, z: 0 }) }, DT), /wish\.y must be a number/],
    [() => world.stepCrowd([untyped({ character: hero, Jump: true })], DT), /did you mean jump/],
    [() => world.stepCrowd([{ character: untyped(floor) }], DT), /must be a character/],
    [() => hero.configure({ gravity: untyped(null) }), /gravity must be a number, not null/],
    [() => hero.configure({ radius: untyped('0.4') }), /radius must be a number, not "0.4"/],
    [() => floor.moveTo(untyped(v(0, 1, 0))), /options are position, rotation/],
    [() => ray(100), /filter must be an object/],
    [() => ray({ ignore: floor }), /ignore must be an array/],
    [() => ray({ ignore: [hero] }), /ignore must be a collider/],
    [() => ray({ accept: true }), /accept must be a function/],
    [() => world.overlaps(untyped({ type: 'sphere', radius: 1 })), /position must be/],
    [() => world.addCollider(untyped(undefined)), /options must be an object with shape/],
    [() => add(null), /shape must be/],
    [() => add({ ...WALL.shape, position: v(0, 5, 0) }), /position is not an option/],
    [() => add({ type: 'mesh', geometry: {} }), /geometry must be a BufferGeometry/],
    [() => add({ type: 'hull', points: [[0, 0, 0]] }), /points must be flat/],
    [() => hero.draw(untyped({})), /painter\.line must be a function/],
  ];
  for (const [slip, message] of slips) refuses(slip, message);
  assert.equal(world.hash(), hash);
});

test('arrays of the wrong size are refused before C reads them', () => {
  const world = new World();
  const vertices = [0, 0, 0, 1, 0, 0, 0, 0, 1];
  const endless = { type: 'compound' as const, children: [] as { shape: ShapeOptions }[] };
  endless.children.push({ shape: endless });
  const cases: [ShapeOptions, RegExp][] = [
    [{ type: 'mesh', vertices: [0, 0] }, /vertices must have 3 numbers a point/],
    [{ type: 'mesh', vertices: [0, 0, 0] }, /vertices must come in threes/],
    [{ type: 'mesh', vertices, indices: [0, 1] }, /indices must come in threes/],
    [{ type: 'mesh', vertices, indices: [0, 1, -1] }, /indices must be a whole number/],
    [{ type: 'mesh', vertices, indices: [0, 1, 3] }, /ind/],
    [{ type: 'mesh', vertices, materials: [1, 2] }, /materials must have 1 entries, not 2/],
    [untyped({ type: 'mesh' }), /vertices must be an array/],
    [{ type: 'heightfield', heights: [0, 0, 0], columns: 2, rows: 2 }, /heights must have 4/],
    [{ type: 'sdf', values: [0], counts: v(900, 900, 900), cell: 1 }, /values must have 729000000/],
    [untyped({ type: 'cube' }), /type must be one of .*"box".*not "cube"/],
    [endless, /children must nest at most/],
  ];
  for (const [shape, message] of cases) refuses(() => world.createShape(shape), message);
  refuses(() => world.createVoxels().write(v(0, 0, 0), v(1, 1, 1), [1]), /materials must have 8/);
});

test('a handle works only in its own world, and only while it lives', () => {
  const { world, floor, hero } = yard();
  const other = yard();
  refuses(() => hero.setFilter({ ignore: [other.floor] }), /ignore must come from this world/);
  refuses(() => world.stepCrowd([{ character: other.hero }], DT), /must come from this world/);
  floor.destroy();
  refuses(() => floor.pose, /collider/, 'stale_id');
  hero.destroy();
  refuses(() => hero.position, /character/, 'stale_id');
  refuses(() => hero.destroy(), /character/, 'stale_id');
  other.world.dispose();
  other.world.dispose();
  refuses(() => other.hero.grounded, /gone/, 'stale_id');
  refuses(() => other.world.advance(DT), /disposed/, 'stale_id');
});

test("a callback's exception comes out of the call, and the world goes on", () => {
  const { world, hero } = yard();
  world.addCollider(WALL);
  const accept = () => {
    throw new RangeError('mine');
  };
  hero.setFilter({ accept });
  assert.throws(() => hero.move(v(4, 0, 0), DT), RangeError);
  hero.setFilter({ accept: () => Boolean(world.addCharacter()) });
  refuses(() => hero.move(v(4, 0, 0), DT), /callbacks must not change/);
  hero.setFilter({});
  hero.move(v(4, 0, 0), DT);
  near(hero.position.x, 2 - 0.3 - SKIN);
});
