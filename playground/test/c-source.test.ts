import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { defaultSettings } from 'amble';

import { cSource } from '../src/ui/c-source.js';
import { knobsOf, WIDGETS, type Knobs } from '../src/ui/knobs.js';
import { repository, scratchFile } from './support.js';

/** Every knob away from its default. */
function turnedKnobs(): Knobs {
  const turned = Object.entries(knobsOf(defaultSettings())).map(([name, value]) => {
    if (typeof value === 'boolean') return [name, !value];
    return [name, typeof value === 'number' ? 3 : WIDGETS[name as keyof Knobs][1]?.at(-1)];
  });
  return {
    ...(Object.fromEntries(turned) as Knobs),
    flyAccel: 1e20,
    waterDrag: 1,
    climbSpeed: 1,
    crouchSpeed: 1,
  };
}

test('the defaults need no lines', () => {
  assert.doesNotMatch(cSource(knobsOf(defaultSettings()), 3), /def\./);
});

test('every knob is written as C that compiles', () => {
  const sources = [cSource(turnedKnobs(), 3), cSource({ ...turnedKnobs(), sideTurn: 0 }, 2)];
  assert.equal(sources[0]?.match(/def\./g)?.length, Object.keys(WIDGETS).length);
  for (const source of sources) {
    const flags = ['-std=c99', '-Wall', '-Werror', '-fsyntax-only', `-I${repository}/include`];
    execFileSync('cc', [...flags, scratchFile('tuned.c', source)]);
  }
});
