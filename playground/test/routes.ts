/** Each level's whole route, by key presses. */
import assert from 'node:assert/strict';

import { Vector3 } from 'three';

import { isCoin } from '../src/levels/coins.js';
import { DOOR } from '../src/levels/company.js';
import { toVector3 } from '../src/sim/space.js';
import { Pilot } from './pilot.js';
import { near } from './support.js';

const coinsLeft = ({ play }: Pilot) =>
  play.session.bodies.filter(({ prop, removed }) => isCoin(prop) && !removed);

function expectAllCoins(pilot: Pilot): Pilot {
  assert.deepEqual(
    coinsLeft(pilot.hold('', 2)).map(({ prop }) => prop.position),
    [],
  );
  return pilot;
}

export function course(): Pilot {
  const pilot = new Pilot('level=course');
  const { hero } = pilot;
  const heightOf = (name: string) => pilot.play.session.body(name).pose.position.y;
  // Stairs, ladder, and down through the shelves.
  pilot.goTo(0, -22).goTo(-2.5, -19.5).goTo(-4, -18.5).land().hold('', 20);
  pilot.until('KeyX', () => pilot.ground === 'terrace').hold('', 90);
  // The launch pad, the ring, and the lift up and down.
  pilot.goTo(0, -13).goTo(0, -7).goTo(4, -7).goTo(4, -10.5, 'KeyC', 0.9).land();
  pilot.goTo(7.3, -7).goTo(7.1, -5.3).goTo(6.5, -4, 'Space').goTo(5.7, -2.3).land();
  pilot.goTo(3, -4).goTo(7, -9).goTo(7.2, -22);
  pilot.until('', () => heightOf('lift') > 1).until('', () => heightOf('lift') < 0.01);
  pilot.goTo(4.5, -22).until('', () => pilot.feet.y > 6.4);
  pilot.until('ArrowLeft', () => pilot.feet.y < 0.2);
  // The turntable, a dive in the pool, and the arch.
  pilot.goTo(11, -27.3).goTo(16, -27.3, 'Space').land().goTo(15, -19.5, 'Space').land();
  pilot
    .goTo(15, -13)
    .until('KeyC', () => pilot.feet.y < -2.7)
    .goTo(18, -13, 'KeyC');
  pilot
    .goTo(15, -13, 'KeyC')
    .until('', () => !hero.eyeInWater)
    .goTo(15, -5);
  pilot.goTo(19, -0.5).hold('', 20).goTo(19, 1.9, 'Space').land().goTo(19, 3, 'KeyC');
  pilot.hold('', 10).hold('Space', 1).land().goTo(19, 12);
  // The conveyor, the door, the tunnel, the corner, a slope, and the spiral.
  pilot.goTo(17, 14).goTo(-2, 15.3).goTo(-8, 12).goTo(-8, 7).goTo(-8, 2).goTo(-20, -0.5);
  pilot
    .goTo(-28, -0.5, 'KeyC')
    .goTo(-28, -4)
    .goTo(-23.5, -4.5)
    .goTo(-23.5, -10.2)
    .goTo(-23.5, -4.5);
  pilot
    .goTo(-13.75, -6)
    .goTo(-13.75, -13.5)
    .goTo(-12.5, -14.5)
    .goTo(-13, -19)
    .land()
    .goTo(-12.5, -22.2);
  for (let eighth = 0; eighth <= 8; eighth++) {
    pilot.goTo(
      -11 + 1.7 * Math.sin((eighth * Math.PI) / 4),
      -24 + 1.7 * Math.cos((eighth * Math.PI) / 4),
    );
  }
  return expectAllCoins(pilot);
}

export function blocks(): Pilot {
  const pilot = new Pilot('level=blocks').hold('KeyV', 1);
  const { hero } = pilot;
  // Through the pond, into the hut, and up its ladder.
  pilot
    .goTo(-3.5, -2.5)
    .until('', () => hero.swimming)
    .goTo(1, 0)
    .goTo(4, -1)
    .goTo(4, -5.5)
    .goTo(4, -1);
  pilot.goTo(6.5, -1).goTo(6.5, -5.5).land();
  near(pilot.feet.y, 12.001);
  // Down through its roof, and up again on a pillar.
  pilot.goTo(4.5, -5.5, 'KeyC', 0.08).hold('ArrowDown', 40).hold('KeyQ', 1).hold('', 60);
  near(pilot.feet.y, 8.001);
  for (let block = 0; block < 4; block++) pilot.hold('Space', 18).hold('KeyE', 1).land();
  near(pilot.feet.y, 12.001);
  return pilot;
}

export function planet(): Pilot {
  const pilot = new Pilot('level=planet');
  const { session } = pilot.play;
  const placeOf = (name: string) => toVector3(session.body(name).pose.position);
  const headFor = (point: Vector3, done: () => unknown) =>
    pilot.until(() => pilot.towards(point), done);
  const under = (point: Vector3) => () => pilot.feet.angleTo(point) < 0.03;
  for (const coin of coinsLeft(pilot).slice(0, -1)) {
    headFor(toVector3(coin.pose.position), () => coin.removed);
  }
  const [pole, moon] = [new Vector3(0, 13, 0), placeOf('moon')];
  headFor(pole, under(pole));
  headFor(moon, under(moon));
  pilot.hold('Space', 5).land();
  assert.equal(pilot.ground, 'moon');
  const prize = placeOf('coin 13');
  pilot.hold('KeyW', 20);
  headFor(prize, () => coinsLeft(pilot).length === 0);
  return pilot;
}

export function platformer(): Pilot {
  const pilot = new Pilot('level=platformer');
  const { hero } = pilot;
  const { session } = pilot.play;
  const runTo = (x: number, keys = '') => pilot.until(`KeyD ${keys}`, () => pilot.feet.x > x);
  runTo(24.3)
    .hold('', 10)
    .until('KeyW', () => pilot.feet.y > 7.5);
  runTo(40)
    .until('', () => hero.swimming)
    .until('KeyS', () => pilot.feet.y < -3.5);
  pilot.until('KeyW', () => !hero.eyeInWater);
  runTo(45.7).hold('', 10);
  const ferry = () => session.body('ferry').pose.position.x;
  pilot.until('', () => ferry() > 50).until('', () => ferry() < 48.51);
  runTo(48).until('', () => ferry() > 55.49);
  runTo(69.5);
  const leap = (keys: string) =>
    pilot.hold(`${keys} Space`, 2).until(`${keys} Space`, () => hero.velocity.y <= 0);
  while (pilot.feet.x < 80) leap('KeyD').land('KeyD');
  runTo(85.8);
  leap('KeyD').hold('KeyD', 10).hold('KeyD KeyE', 1).land('KeyD');
  runTo(104.5);
  wallJump(pilot, 9);
  if (hero.facing.x < 0) pilot.land('KeyA').hold('KeyD Space', 30);
  return pilot.until('KeyD', () => session.race?.state === 'finished');
}

export function crowd(): Pilot {
  const pilot = new Pilot('level=crowd&crowd_size=10&crowd_solid=true');
  const { hero } = pilot;
  // Up the steps on the stack, and then with the throng through the doorway.
  pilot.goTo(0, 24, 'KeyC', 0.2).until('', () => pilot.feet.z < 0.5);
  assert.ok(hero.ground?.character);
  near(pilot.feet.y, 3 + 3 * 1.2 + 4 * 0.01, 1e-3);
  pilot
    .goTo(-3, 5)
    .goTo(-6, 11)
    .goTo(-6, 14, 'Space')
    .land()
    .goTo(-9, DOOR.z, '', 1)
    .goTo(-13, DOOR.z, '', 1);
  return pilot;
}

/** Jumps from side to side of a shaft until it is higher than `top`. */
function wallJump(pilot: Pilot, top: number): void {
  const { hero } = pilot;
  for (let jumps = 0; pilot.feet.y < top; jumps++) {
    assert.ok(jumps < 12, 'it gains no height');
    const key = jumps % 2 ? 'KeyA' : 'KeyD';
    pilot
      .hold(key, 1)
      .hold(`${key} Space`, 3)
      .until(`${key} Space`, () => hero.wall || pilot.feet.y > top);
  }
}

export function parkour(query = ''): Pilot {
  const pilot = new Pilot(`level=parkour&${query}`);
  const { hero } = pilot;
  const { session } = pilot.play;
  const runTo = (z: number) => pilot.until('KeyW', () => pilot.feet.z < z);
  const leap = () => pilot.hold('KeyW', 1).hold('KeyW Space', 24);
  const landAt = (y: number) => near(pilot.land('KeyW').feet.y, y + 0.01, 0.15);
  for (const [edge, leaps, top] of [
    [-5.8, 1, 4],
    [-14.9, 2, 4],
    [-28, 1, 6.4],
    [-33.3, 2, 10.4],
  ] as const) {
    runTo(edge);
    for (let count = 0; count < leaps; count++) leap().hold('KeyW', edge === -14.9 ? 10 : 0);
    landAt(top);
  }
  runTo(-44);
  leap().hold('KeyW', 12);
  leap().hold('KeyW KeyE', 1);
  landAt(10.4);
  runTo(-67.5).hold('', 10);
  wallJump(pilot, 18.8);
  pilot
    .land(hero.facing.x > 0 ? 'KeyD' : 'KeyA')
    .goTo(0, -73)
    .goTo(0, -76.5);
  leap();
  const goal = toVector3(session.body('goal').pose.position);
  pilot.until(
    () => `${pilot.towards(goal)} KeyQ`,
    () => session.race?.state === 'finished',
  );
  return expectAllCoins(pilot);
}
