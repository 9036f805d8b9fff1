import assert from 'node:assert/strict';
import { test } from 'node:test';

import { actionSettings, platformerSettings, World2D, type Move, type Tick } from 'amble';

import { DT, near, refuses, SKIN, v, walk, WALL, yard } from './support.js';

/** Goes along X at the speed of the first axis, and counts the ticks on which a wall held it back. */
const rail: Move = {
  plan(tick) {
    tick.velocity = v(tick.input.axes[0] ?? 0, 0, 0);
    tick.travel.x = tick.velocity.x * tick.dt;
    return true;
  },
  after(tick) {
    if (tick.wall) tick.data[0] = (tick.data[0] ?? 0) + 1;
  },
};

test('a mode written in JavaScript is rolled back, and plays alike in a crowd', () => {
  const { world, hero } = yard();
  world.addCollider(WALL);
  hero.setMoves([rail]);
  hero.setData([100]);
  const start = world.save();
  walk(world, hero, { axes: [3] }, 40);
  // 1.69 is reached on the 34th tick.
  near(hero.position.x, 1.69);
  assert.equal(hero.getData()[0], 107);
  const hash = world.hash();
  world.restore(start);
  for (let tick = 0; tick < 40; tick++) {
    world.advance(DT);
    world.stepCrowd([{ character: hero, axes: [3] }], DT);
  }
  assert.equal(world.hash(), hash);
  hero.setMoves([]);
  walk(world, hero, { axes: [-3] }, 5);
  near(hero.position.x, 1.69);
});

test('a move probes, in the frame of its body', () => {
  const { world, hero } = yard();
  const wall = world.addCollider({
    ...WALL,
    shape: { type: 'box', half: v(1, 1, 5) },
    material: 6,
  });
  hero.teleport(v(1.69, SKIN, 0));
  let asked = 0;
  const plan = (tick: Tick) => {
    asked++;
    assert.equal(tick.character, hero);
    assert.equal(tick.settings.walkSpeed, 6);
    const hit = tick.findWall(v(1, 0, 0), 1);
    assert.deepEqual([hit?.collider, hit?.material], [wall, 6]);
    near(hit?.normal.x, -1);
    near(tick.findLedge(v(1, 0, 0), 2)?.point.y, 1 - SKIN);
    near(tick.sweep(v(5, 0, 0), v(-1, 0, 0))?.distance, 1);
    assert.equal(tick.findLadder(), null);
    near(tick.position.x, 1.69);
    tick.jump(5);
  };
  hero.setMoves([{ plan }]);
  hero.walk({}, DT);
  assert.deepEqual([asked, hero.jumped], [1, true]);
  near(hero.velocity.y, 5 - 24 * DT);
});

test('a move glides in 2D, with y down', () => {
  const world = new World2D();
  const hero = world.addCharacter({ ...platformerSettings(), up: { x: 0, y: -1 } });
  hero.setMoves([{ plan: (tick) => void (tick.maxFallSpeed = 2) }]);
  walk(world, hero, {}, 30);
  near(hero.velocity.y, 2);
});

test('misuse of a tick is an error', () => {
  const { world, hero } = yard();
  let kept: Tick | undefined;
  hero.setMoves([{ after: (tick) => void (kept = tick) }]);
  hero.walk({}, DT);
  refuses(() => kept?.steer(), /only during/);
  refuses(() => kept?.velocity.x, /only during/);
  refuses(() => hero.setMoves([{}]), /plan must be a function/);
  hero.setMoves([{ plan: () => world.advance(DT) }]);
  refuses(() => hero.walk({}, DT), /must not change/);
  hero.setMoves([{ plan: (tick) => Object.assign(tick, { topSped: 1 }) }]);
  assert.throws(() => hero.walk({}, DT), TypeError);
});

test('the built-in moves, launching, facing and surfaces are there', () => {
  const { world, hero } = yard();
  hero.configure(actionSettings());
  hero.setFacing(v(0, 0, 2));
  walk(world, hero, { dash: true }, 2);
  assert.ok(hero.dashing);
  near(hero.worldVelocity.z, hero.dashSpeed);
  hero.teleport(v(0, SKIN, 0));
  world.setSurface(0, { speed: 0.5 });
  walk(world, hero, { wish: v(1, 0, 0) }, 60);
  near(hero.velocity.x, hero.walkSpeed / 2);
  near(hero.facing.x, 1);
  assert.deepEqual(world.surface(0), { friction: 1, speed: 0.5 });
  hero.launch(v(0, 7, 0));
  near(hero.worldVelocity.y, 7);
});

test('a body grows only where it fits', () => {
  const { world, hero } = yard();
  world.addCollider({ shape: { type: 'plane', normal: v(0, 1, 0), offset: 2 } });
  assert.deepEqual([hero.tryConfigure({ height: 3 }), hero.height], [false, 1.8]);
  assert.deepEqual([hero.tryConfigure({ height: 1.9 }), hero.height], [true, 1.9]);
});

test('a remote player is placed, and carries one who stands on it', () => {
  const { world, hero: remote } = yard();
  remote.configure({ solid: true, standable: true });
  const rider = world.addCharacter({ position: v(0, 2, 0), solid: true });
  walk(world, rider, {}, 30);
  assert.equal(rider.ground?.character, remote);
  for (let tick = 1; tick <= 60; tick++) {
    world.advance(DT);
    remote.place(v(tick / 60, SKIN, 0), DT);
    rider.walk({}, DT);
  }
  near(remote.position.x, 1);
  near(rider.position.x, 1);
});

test('a mode holds on to a moving wall', () => {
  const { world, hero } = yard();
  const wall = world.addCollider(WALL);
  const cling = (tick: Tick) => {
    const hit = tick.findWall(v(1, 0, 0), 5);
    tick.grounded = false;
    return hit && tick.hold(hit);
  };
  hero.teleport(v(1.69, 1, 0));
  hero.setMoves([{ plan: cling }]);
  for (let tick = 1; tick <= 30; tick++) {
    wall.moveTo({ position: v(3, tick / 60, 0) });
    walk(world, hero, {}, 1);
  }
  near(hero.position.y, 1.5);
});

test('one who is shoved is read where it now is, and keeps its last report', () => {
  const { world, hero } = yard();
  hero.solid = true;
  const idler = world.addCharacter({ position: v(1, 0.3, 0), solid: true, pushable: true });
  while (!idler.landed) walk(world, idler, {}, 1);
  walk(world, hero, { wish: v(1, 0, 0) }, 60);
  assert.ok(hero.position.x > 2 && idler.landed);
  near(idler.position.x, hero.position.x + 0.6 + SKIN, 1e-3);
  near(idler.eye.x, idler.position.x);
});
