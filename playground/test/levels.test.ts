/** Each station does what its label says. */
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Vector3 } from 'three';

import { course } from '../src/levels/course.js';
import type { Level } from '../src/levels/level.js';
import { planet } from '../src/levels/planet.js';
import type { Numbers } from '../src/sim/scene.js';
import { Session } from '../src/sim/session.js';
import { toVector3, vector } from '../src/sim/space.js';
import { Tuning } from '../src/tuning/tuning.js';
import { orientation } from '../src/view/geometry.js';
import { near } from './support.js';

const SKIN = 0.01;
const NORTH = [0, 0, -1];

function start(level: Level, at?: Numbers) {
  const session = new Session(level, new Tuning().traits(level));
  const { player } = session;
  if (at) player.change({ teleport: vector(at) });
  /** Returns the greatest height at which it stood. */
  const go = (wish: Numbers, ticks: number, buttons = {}) => {
    player.steer({ wish: vector(wish), ...buttons });
    let highest = -Infinity;
    for (let tick = 0; tick < ticks; tick++) {
      session.step();
      if (player.character.grounded)
        highest = Math.max(highest, player.character.position.y - SKIN);
    }
    return highest;
  };
  return { session, hero: player.character, go };
}

test('the stairs and the ladder lead to the top of the tower', () => {
  near(start(course()).go(NORTH, 330), 6.4);
});

test('green slopes and ledges are climbed, and red ones are not', () => {
  const reached = (x: number, z: number, ticks: number) =>
    start(course(), [x, SKIN, z]).go(NORTH, ticks);
  near(reached(-13.75, -7, 80), 2);
  near(reached(-16.25, -7, 80), 0);
  near(reached(-12, 0, 40), 0.3);
  near(reached(-14.5, 0, 40), 0);
});

test('the lift reaches the top of the tower, and the launch pad throws higher', () => {
  near(start(course(), [4.5, 0.2, -22]).go([], 260), 6.4);
  const { hero, go } = start(course(), [4, SKIN, -10.5]);
  go([], 45);
  assert.ok(hero.position.y > 6.4);
});

test('one swims across the pool and climbs out', () => {
  const { hero, go } = start(course(), [15, SKIN, -6]);
  go(NORTH, 120);
  assert.ok(hero.swimming);
  go(NORTH, 150);
  assert.ok(hero.grounded && hero.position.z !== undefined && hero.position.z < -18);
});

test('the tunnel takes only a crouching body', () => {
  const { hero, go } = start(course(), [-19, SKIN, -0.5]);
  go([-1, 0, 0], 60);
  assert.ok(hero.position.x > -21);
  go([-1, 0, 0], 60, { crouch: true });
  assert.ok(hero.position.x < -22);
});

test('the turntable and the conveyor carry one who stands still', () => {
  const table = start(course(), [14, 0.25 + SKIN, -25]);
  table.go([], 61);
  const { x, z = 0 } = table.hero.position;
  near(Math.hypot(x - 16, z + 25), 2);
  near(Math.atan2(z + 25, 16 - x), 0.7, 0.02);
  const belt = start(course(), [-11, 0.2 + SKIN, 12]);
  belt.go([], 61);
  near(belt.hero.position.x, -8, 0.06);
});

test('the door bars the way until it has swung open', () => {
  const { hero, go } = start(course(), [-8, SKIN, 7]);
  go(NORTH, 25);
  assert.ok(Number(hero.position.z) > 4.5);
  go(NORTH, 200);
  assert.ok(Number(hero.position.z) < 3);
});

test('a crate is pushed as far as the kerb', () => {
  const { session, go } = start(course(), [-17, SKIN, 9]);
  go(NORTH, 90);
  near(session.body('20 kg crate').pose.position.z, 4 + 0.4, 0.011);
});

test('the lift waits for one who is under it, and goes on when they leave', () => {
  const { session, hero, go } = start(course());
  const underside = () => session.body('lift').pose.position.y - 0.15;
  go([], 200);
  session.player.change({ teleport: vector([4.5, SKIN, -22]) });
  for (let tick = 0; tick < 400; tick++) {
    go([], 1, { jump: tick > 250 });
    assert.ok(underside() >= 1.8 && !hero.overlap);
  }
  go([1, 0, 0], 100);
  near(underside(), -0.15);
});

test("a jump from anywhere on the moon's landing reaches the moon", () => {
  for (const [x, z] of [
    [0, 0],
    [1.8, 0],
    [-1.8, 0],
    [0, 1.8],
    [0, -1.8],
    [0.01, 0.01],
  ]) {
    const { session, hero, go } = start(planet());
    const { pose } = session.body('landing');
    const place = new Vector3(x, 1.6, z)
      .applyQuaternion(orientation(pose))
      .add(toVector3(pose.position));
    session.player.change({ teleport: place, up: place });
    go([], 40);
    go([], 1, { jump: true });
    go([], 180);
    assert.equal(hero.ground?.collider, session.body('moon').collider, `from ${x}, ${z}`);
  }
});

test('the planet holds a walker all the way round', () => {
  const level = planet();
  const { hero, go } = start({ ...level, props: level.props.slice(0, 1) });
  let lowest = Infinity;
  for (let tick = 0; tick < 900; tick++) {
    const { y, z = 0 } = hero.position;
    go([0, z, -y], 1);
    assert.ok(hero.grounded);
    lowest = Math.min(lowest, y);
  }
  near(lowest, -13 - SKIN, 0.01);
});
