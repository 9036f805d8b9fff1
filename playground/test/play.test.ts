/** What a player does, by key presses, with no browser. The pilot watches the camera throughout. */
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Vector3 } from 'three';

import type { Pad } from '../src/input/controls.js';
import { DOOR, THRONG } from '../src/levels/company.js';
import { sceneFile } from '../src/sim/scene-file.js';
import { readAddress, writeAddress } from '../src/tuning/address.js';
import { Pilot } from './pilot.js';
import { near, replay, scratchFile } from './support.js';

const SKIN = 0.01;

test('the camera keeps the player in view all round, in each tight place', () => {
  const places = {
    'under the shelves': [-4, 2.41, -18.5],
    'on the ladder': [0, 4, -18.6],
    'on the lift': [3.5, 0.2, -22],
    'in the pool': [22.5, -1.5, -13],
    'in the corner': [-23.5, SKIN, -10],
    'in the doorway': [-8, SKIN, 5.6],
  };
  for (const place of Object.values(places)) {
    new Pilot('level=course').startAt(place).hold('ArrowLeft', 170).hold('', 80);
  }
  new Pilot('level=course')
    .startAt([-24, SKIN, -3])
    .goTo(-20, -3)
    .goTo(-20, -0.5)
    .goTo(-24, -0.5, 'KeyC')
    .hold('', 90);
});

test('a one-way shelf does not move the camera', () => {
  const { play } = new Pilot('level=course').startAt([-4, 2.41, -18.5]).hold('', 60);
  near(play.rig.camera.position.distanceTo(play.rig.eye), 7.5, 0.1);
});

test('between two ticks, the player and the camera are drawn part of the way', () => {
  const { play, feet } = new Pilot('level=course').hold('KeyD', 30);
  play.rig.update(0.25, 1, 100);
  near(play.rig.feet.x, feet.x - (0.75 * 6) / 60);
  near(play.rig.camera.position.x, play.rig.feet.x);
});

test('going back to the start from the far side of the planet puts player and camera upright', () => {
  const pilot = new Pilot('level=planet').hold('ArrowLeft', 11);
  pilot
    .until('KeyW', () => pilot.feet.y < -11)
    .hold('', 1)
    .hold('KeyR', 1)
    .hold('', 1);
  near(pilot.feet.distanceTo(new Vector3(0, 13 + SKIN, 0)), 0);
  near(pilot.hero.up.y, 1);
  near(pilot.play.rig.toWorld(0, 0, 1, false).z, -1);
});

test('in the platformer, up and down climb and swim', () => {
  for (const [up, down] of [
    ['KeyW', 'KeyS'],
    ['ArrowUp', 'ArrowDown'],
  ] as const) {
    const pilot = new Pilot('level=platformer').startAt([24.5, SKIN]).hold('', 5);
    const { climbSpeed } = pilot.hero.settings;
    near(pilot.hold(up, 60).feet.y, climbSpeed, 0.1);
    near(pilot.hold(down, 30).feet.y, climbSpeed / 2, 0.1);
    const floating = pilot.startAt([40.5, -1.3]).hold('', 90).feet.y;
    assert.ok(pilot.hold(down, 60).feet.y < floating - 1.5);
    const drifting = new Pilot('level=platformer').startAt([40.5, -3.9]).hold('', 25).feet.y;
    assert.ok(pilot.startAt([40.5, -3.9]).hold(up, 25).feet.y > drifting + 0.5);
  }
});

/** In Blocks, with a thing in hand, looking along `ahead` and `down` radians down. */
function builder(inHand: string, at: number[], ahead: number[], down: number) {
  const pilot = new Pilot('level=blocks').startAt(at, ahead);
  const { session, rig } = pilot.play;
  while (session.level.building?.stock[0]?.name !== inHand) pilot.hold('KeyB', 1).hold('', 1);
  rig.pitch = -down;
  const cell = (x: number, y: number, z: number) => session.body('blocks').grid?.get({ x, y, z });
  return { pilot, cell };
}

const CAMP = [0.5, 8.001, 6.5];

test('a block is refused where the player stands, and fits under a jump', () => {
  const { pilot, cell } = builder('brick', CAMP, [0, 0, -1], 1.54);
  pilot.hold('KeyE', 1).hold('', 1);
  assert.equal(cell(0, 8, 6), 0);
  assert.match(pilot.notices.join(), /in the way/);
  near(pilot.hold('Space', 18).hold('KeyE', 1).land().feet.y, 9.001);
});

test('water is poured and dug', () => {
  const { pilot, cell } = builder('water', CAMP, [0, 0, -1], Math.atan2(1.62, 2));
  pilot.hold('KeyE', 1);
  assert.ok(
    pilot.play.session.world.waterDepth({ x: 0.5, y: 8.5, z: 4.5 }, { x: 0, y: 1, z: 0 }) > 0,
  );
  pilot.hold('KeyQ', 1);
  assert.deepEqual([cell(0, 8, 4), cell(0, 7, 4) === 0], [0, false]);
});

test('a ladder hangs on whichever wall is aimed at, is climbed, and is dug', () => {
  for (const [x, z] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ] as const) {
    const { pilot, cell } = builder('ladders', CAMP, [x, 0, z], 0);
    const [wallX, wallZ] = [2 * x, 6 + 2 * z];
    const fill = { min: [wallX, 8, wallZ], max: [wallX, 12, wallZ], material: 2 };
    pilot.play.session.edit({ collider: 'blocks', fill });
    pilot.hold('', 1).hold('KeyE', 1);
    const eye = new Vector3(0.5, 9.5, 6.5);
    const rungs = pilot.play.session.world.raycast(eye, new Vector3(3 * x, 0, 3 * z), {
      sensors: true,
    });
    near(rungs?.distance, 1.5 - 0.15);
    pilot
      .until('KeyW', () => pilot.hero.climbing)
      .hold('KeyR', 1)
      .hold('KeyQ', 1);
    assert.deepEqual([cell(x, 9, 6 + z), cell(wallX, 9, wallZ)], [0, 2]);
  }
});

test('the sea bed is built on, and the sea fills what is dug there', () => {
  const { pilot, cell } = builder('brick', [38.5, 2, 38.5], [0, 0, -1], 1);
  const sea = cell(38, 0, 36);
  pilot.hold('KeyE', 1);
  assert.notEqual(cell(38, 0, 36), sea);
  pilot.hold('KeyQ', 1);
  assert.equal(cell(38, 0, 36), sea);
});

test('the tuning and the recording outlive a restart, another level and a crowd option', () => {
  const pilot = new Pilot('level=course&gravity=9.81').hold('KeyW', 20);
  const { play } = pilot;
  const end = pilot.feet.toArray();
  play.open('course');
  play.open('planet');
  play.open('crowd', { count: 5, solid: true });
  assert.equal(pilot.hero.settings.gravity, 9.81);
  const saved = play.earlier.map((session) => scratchFile('earlier.json', sceneFile(session)));
  assert.deepEqual(
    saved.map((file) => replay(file).at(-1)?.position),
    [end],
  );
});

test('the whole throng gets through the doorway before it turns back, each way', () => {
  const pilot = new Pilot('level=crowd&crowd_size=1');
  const throng = pilot.play.session.actors.slice(2, 2 + THRONG);
  for (const side of [-1, 1]) {
    pilot.hold('', 900);
    assert.equal(
      throng.filter(({ character }) => side * (character.position.x - DOOR.x) > 0).length,
      THRONG,
    );
  }
});

test('an address is read back as it was written, and its mistakes are named', () => {
  const text = 'level=crowd&crowd_size=7&preset=blocky&max_slope=33.3&solid=true&mode=fly';
  assert.equal(writeAddress(readAddress(new URLSearchParams(text))).toString(), text);
  const bad = readAddress(
    new URLSearchParams('level=moon&gravity=-1&radius=&sped=1&max_slides=1.5&mass=7'),
  );
  assert.deepEqual([bad.level, [...bad.tuning.changes]], ['course', [['mass', 7]]]);
  assert.match(
    bad.complaints.join(),
    /one of: course.*from 0 to 1e\+9.*not a number.*no such.*whole/,
  );
});

test('a gamepad walks at the pace of its stick, looks, jumps, and lets go when unplugged', () => {
  const pilot = new Pilot('level=course');
  const plug = (pad?: Pad) => (pilot.play.controls.findPad = () => pad);
  plug({ axes: [0.1, 0.1, 0.1, 0], buttons: [] });
  near(pilot.hold('', 30).feet.x, 0);
  plug({ axes: [0.575, 0, 0, 0], buttons: [] });
  near(pilot.hold('', 30).hero.velocity.x, 3);
  plug({
    axes: [0, 0, -1, 0],
    buttons: [true, false, false, true].map((pressed) => ({ pressed })),
  });
  near(pilot.hold('', 15).feet.y, SKIN + 9 * 0.25 - 12 * 0.25 ** 2);
  near(pilot.play.rig.yaw, 2.4 * 0.25);
  assert.ok(pilot.play.rig.firstPerson);
  plug();
  near(pilot.land().hold('', 5).feet.y, SKIN);
});

test('the clock runs from the start to the goal, through a fall, and not for one who flies', () => {
  const pilot = new Pilot('level=platformer').hold('', 30);
  const { session } = pilot.play;
  const { race } = session;
  assert.equal(race?.ticks, 0);
  pilot.until('KeyD', () => race.state === 'running');
  const skipTo = (x: number, y: number) => {
    session.player.change({ teleport: new Vector3(x, y, 0) });
    for (let tick = 0; tick < 30; tick++) pilot.play.step();
  };
  pilot.hold('', 1);
  skipTo(45.7, 1);
  skipTo(52, -8.9);
  near(pilot.feet.x, 45.7);
  skipTo(109.5, 9.1);
  assert.deepEqual([race.state, race.best], ['finished', 63]);
  pilot
    .hold('KeyR', 1)
    .until('KeyD', () => race.state === 'running')
    .hold('KeyF', 2);
  assert.deepEqual([race.state, race.best], ['ready', 63]);
});
