import assert from 'node:assert/strict';
import { test } from 'node:test';

import { sceneFile } from '../src/sim/scene-file.js';
import { Pilot } from './pilot.js';
import * as routes from './routes.js';
import { near, replay, scratchFile } from './support.js';

for (const [name, route] of Object.entries(routes)) {
  test(`the ${name} level is played through by key presses, in view, and is replayed`, () => {
    const { play, path } = route();
    const trace = replay(scratchFile('route.json', sceneFile(play.session)));
    const player = trace.filter(({ character }) => character === 'player');
    assert.equal(player.length, play.session.recordedTicks);
    assert.deepEqual(player.at(-1)?.position, path[player.length - 1]);
  });
}

test("the parkour's route fails without any one of its moves", () => {
  for (const move of ['air_jumps', 'mantle_height', 'dash_speed', 'wall_jump_speed']) {
    assert.throws(() => routes.parkour(`${move}=0`), assert.AssertionError, move);
  }
});

test('on the parkour, the figure takes the pose of each move', () => {
  const { acts } = routes.parkour();
  for (const act of ['run', 'jump', 'fall', 'mantle', 'dash', 'glide'] as const)
    assert.ok(acts.has(act), act);
});

test('with no wing, the longest leap from the chimney ends at its checkpoint', () => {
  const pilot = new Pilot('level=parkour').startAt([0, 19.41, -71]);
  const run = 'KeyW ShiftLeft';
  pilot
    .until(run, () => !pilot.hero.grounded)
    .hold(`${run} Space`, 45)
    .hold(run, 1);
  pilot
    .hold(`${run} Space`, 30)
    .hold(`${run} KeyE`, 1)
    .until(run, () => pilot.play.session.arrival);
  near(pilot.feet.z, -72, 0.1);
});
