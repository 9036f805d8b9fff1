import assert from 'node:assert/strict';
import { test } from 'node:test';

import { sceneFile } from '../src/sim/scene-file.js';
import * as routes from './routes.js';
import { replay, scratchFile } from './support.js';

for (const [name, route] of Object.entries(routes)) {
  test(`the ${name} level is played through by key presses, in view, and is replayed`, () => {
    const { play, hero } = route();
    const trace = replay(scratchFile('route.json', sceneFile(play.session)));
    const end = trace.findLast(({ character }) => character === 'player');
    assert.deepEqual(end?.position, Object.values(hero.position));
  });
}
