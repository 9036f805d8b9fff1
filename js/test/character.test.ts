import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  blockySettings,
  checkSettings,
  defaultSettings,
  describeSettings,
  scaledSettings,
  selfCheck,
  World,
} from 'amble';

import { DT, near, SKIN, v, walk, WALL, yard } from './support.js';

test('WebAssembly gives the known bits', () => {
  assert.doesNotThrow(selfCheck);
});

test('the mover stops a skin from a wall, slides along it and reports it', () => {
  const { world, floor, hero } = yard();
  const wall = world.addCollider({ ...WALL, material: 7, userData: 'brick' });
  hero.move(v(4, 0, 1), DT);
  near(hero.position.x, 2 - 0.3 - SKIN);
  near(hero.position.z, 1);
  assert.ok(hero.wall && hero.grounded && !hero.ceiling && !hero.overlap);
  assert.equal(hero.ground?.collider, floor);
  const contact = hero.contacts.find(({ kind }) => kind === 'wall');
  assert.equal(contact?.collider?.userData, 'brick');
  assert.equal(contact.material, 7);
  near(contact.normal.x, -1);
  assert.ok(hero.events.some((each) => each.kind === 'contact_began' && each.collider === wall));
});

test("the walker's part of the report follows the mover, and keeps the mover's", () => {
  const { world, hero } = yard();
  world.addCollider(WALL);
  hero.move(v(4, 0, 0), DT);
  near(hero.eye.x, 2 - 0.3 - SKIN);
  near(hero.eye.y, SKIN + 1.62);
  assert.ok(hero.wall);
});

test('a jump follows its parabola and lands', () => {
  const { world, hero } = yard();
  hero.walk({ jump: true }, DT);
  assert.ok(hero.jumped);
  walk(world, hero, {}, 14);
  near(hero.position.y, SKIN + 9 * 0.25 - 12 * 0.25 ** 2);
  near(hero.velocity.y, 9 - 24 * 0.25);
  assert.equal(hero.ground, null);
  for (let tick = 0; tick < 60 && !hero.landed; tick++) walk(world, hero, {}, 1);
  near(hero.landingSpeed, 9, 24 * DT + 1e-6);
});

test('settings change one by one and read back', () => {
  const { world, hero } = yard();
  hero.configure({ walkSpeed: 2, stepping: 'two_capsule' });
  assert.deepEqual(hero.settings, { ...defaultSettings(), walkSpeed: 2, stepping: 'two_capsule' });
  walk(world, hero, { wish: v(0, 0, 1) }, 30);
  near(hero.velocity.z, 2);
  assert.equal(world.addCharacter(blockySettings()).settings.shape, 'box');
  near(scaledSettings({ radius: 0.5 }, 100).radius, 50);
});

test('teleport clears the velocity and setPosition keeps it', () => {
  const hero = new World().addCharacter({ up: v(0, 0, -2) });
  near(hero.up.z, -1);
  hero.setVelocity(v(1, 0, 0));
  hero.setPosition(v(5, 0, 0));
  assert.deepEqual([hero.position.x, hero.velocity.x], [5, 1]);
  hero.teleport(v(6, 0, 0));
  assert.deepEqual([hero.position.x, hero.velocity.x], [6, 0]);
});

test('a box body turns with its side', () => {
  const { world, hero } = yard();
  world.addCollider(WALL);
  hero.configure({ shape: 'box' });
  hero.setSide(v(1, 0, 1));
  hero.move(v(4, 0, 0), DT);
  near(hero.position.x, 2 - 0.3 * Math.SQRT2 - SKIN, SKIN / 2);
});

test('a lift carries its rider, and a teleported one does not', () => {
  const world = new World();
  const lift = world.addCollider({
    shape: { type: 'box', half: v(5, 1, 5) },
    position: v(0, -1, 0),
  });
  const hero = world.addCharacter({ position: v(0, SKIN, 0) });
  walk(world, hero, {}, 1);
  lift.moveTo({ position: v(0.5, -0.75, 0) });
  walk(world, hero, {}, 1);
  near(hero.position.x, 0.5);
  near(hero.position.y, 0.25 + SKIN);
  near(hero.ground?.velocity.x, 0.5 / DT);
  lift.moveTo({ rotation: { x: 0, y: Math.sin(0.05), z: 0, w: Math.cos(0.05) } });
  walk(world, hero, {}, 1);
  near(hero.turn, 0.1);
  lift.teleport({ position: v(2, -0.75, 0) });
  walk(world, hero, {}, 1);
  near(hero.position.x, 0.5);
  assert.equal(lift.pose.position.x, 2);
});

test('a crate of equal mass takes half of a push', () => {
  const { world, hero } = yard();
  const crate = world.addCollider(WALL);
  crate.configure({ mass: 80 });
  assert.equal(crate.settings.mass, 80);
  hero.teleport(v(2 - 0.3 - SKIN, SKIN, 0));
  hero.move(v(0.1, 0, 0), DT);
  const [push] = hero.pushes;
  assert.equal(push?.collider, crate);
  near(push.displacement.x, 0.05);
  near(push.impulse.x, (80 * 0.05) / DT);
});

test('a sensor that is gone is still named by its key', () => {
  const { world, hero } = yard();
  const sensor = world.addCollider({
    shape: { type: 'sphere', radius: 1 },
    role: 'sensor',
    key: 2 ** 40,
  });
  walk(world, hero, {}, 1);
  assert.equal(hero.events.find(({ kind }) => kind === 'sensor_entered')?.collider, sensor);
  assert.equal(world.findCollider(2 ** 40), sensor);
  sensor.destroy();
  world.addCollider(WALL);
  walk(world, hero, {}, 1);
  const left = hero.events.find(({ kind }) => kind === 'sensor_left');
  assert.deepEqual([left?.key, left?.collider], [2 ** 40, undefined]);
});

test('a character floats in water', () => {
  const { world, hero } = yard();
  world.addCollider({ shape: { type: 'box', half: v(9, 4, 9) }, role: 'water' });
  near(world.waterDepth(v(0, 1, 0), v(0, 1, 0)), 3);
  walk(world, hero, {}, 600);
  assert.ok(hero.swimming && !hero.eyeInWater);
  near(hero.submerged, 24 / 32, 1e-3);
});

test('filters let a character through', () => {
  const { world, hero } = yard();
  const wall = world.addCollider({ ...WALL, layer: 1n << 40n });
  const passes = (filter: Parameters<typeof hero.setFilter>[0]) => {
    hero.setFilter(filter);
    hero.teleport(v(0, SKIN, 0));
    hero.move(v(6, 0, 0), DT);
    return hero.position.x > 5;
  };
  assert.ok(passes({ mask: 1 }));
  assert.ok(!passes({ mask: ~2 }));
  assert.ok(passes({ ignore: [wall] }));
  assert.ok(passes({ accept: ({ collider }) => collider !== wall }));
  assert.ok(!passes({}));
});

test('a crowd moves as its members would alone', () => {
  const [alone, together] = [yard(), yard()].map(({ world }) => {
    world.addCollider(WALL);
    const commands = Array.from({ length: 300 }, (_, index) => ({
      character: world.addCharacter({ position: v(-index / 100, 1, 0) }),
      ...(index % 3
        ? { wish: v(1, 0, index / 300), jump: index % 2 === 0 }
        : { move: v(0.1, -0.1, 0) }),
    }));
    return { world, commands };
  });
  assert.ok(alone && together);
  for (let tick = 0; tick < 40; tick++) {
    for (const command of alone.commands) {
      if ('move' in command) command.character.move(command.move, DT);
      else command.character.walk(command, DT);
    }
    together.world.stepCrowd(together.commands, DT);
  }
  const positions = (world: World) => world.characters.map(({ position }) => position);
  assert.deepEqual(positions(together.world), positions(alone.world));
  near(together.commands[0]?.character.position.x, 2 - 0.3 - SKIN);
});

test('solid characters share the gap between them', () => {
  const { world } = yard();
  const commands = [-1, 1].map((side) => ({
    character: world.addCharacter({ position: v(side, SKIN, 5), solid: true }),
    move: v(-side, 0, 0),
  }));
  world.stepCrowd(commands, DT);
  for (const { character } of commands) near(Math.abs(character.position.x), 0.3, 2 * SKIN);
});

test('an edit keeps the rest of the last report', () => {
  const world = new World();
  world.addCollider({ shape: { type: 'box', half: v(9, 1, 9) }, material: 4 });
  const hero = world.addCharacter({ position: v(0, 1.5, 0) });
  while (!hero.landed) walk(world, hero, {}, 1);
  const state = hero.getState();
  hero.configure({ walkSpeed: 3 });
  hero.setVelocity(v(1, 0, 0));
  hero.setPosition(v(2, 1 + SKIN, 0));
  assert.deepEqual([hero.position.x, hero.velocity.x, hero.eye.x], [2, 1, 2]);
  hero.setState(state);
  assert.deepEqual([hero.position.x, hero.velocity.x], [0, 0]);
  assert.deepEqual([hero.landed, hero.ground?.material], [true, 4]);
  assert.deepEqual(
    hero.events.map(({ kind }) => kind),
    ['contact_began'],
  );
  hero.setVelocity(v(0, 5, 0));
  assert.deepEqual([hero.landed, hero.ground], [true, null]);
});

test('a setting can be assigned', () => {
  const { world, floor, hero } = yard();
  hero.walkSpeed = 9;
  hero.height = 2;
  floor.material = 5;
  walk(world, hero, { wish: v(1, 0, 0) }, 30);
  near(hero.velocity.x, 9);
  assert.deepEqual([hero.walkSpeed, hero.height, hero.ground?.material], [9, 2, 5]);
  walk(world, hero, { crouch: true }, 1);
  assert.deepEqual([hero.height, hero.settings.height], [1, 2]);
  assert.throws(() => (hero.walkSpeed = -1), /walkSpeed must be/);
  assert.throws(() => Object.assign(hero, { grounded: false }), TypeError);
});

test('every setting is described', () => {
  const [described, defaults] = [describeSettings(), defaultSettings()];
  assert.deepEqual(described.map(({ name }) => name).sort(), Object.keys(defaults).sort());
  const solver = described.find(({ name }) => name === 'solver');
  assert.deepEqual(solver?.choices, ['swept', 'discrete']);
  assert.throws(() => checkSettings({ radius: 0 }), /radius must be/);
});
