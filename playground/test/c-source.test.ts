import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { cSource } from '../src/tuning/c-source.js';
import { KNOBS } from '../src/tuning/knobs.js';
import { Tuning } from '../src/tuning/tuning.js';
import { repository, scratchFile } from './support.js';

const sourceOf = (tuning: Tuning, dimensions: 2 | 3) =>
  cSource(tuning.traits({ dimensions }), dimensions);

/** Every knob away from its default. */
const TURNED = KNOBS.reduce((tuning, knob) => {
  const usual = tuning.read(knob, { dimensions: 3 });
  if (knob.type === 'flag') return tuning.with(knob.name, !usual);
  return tuning.with(knob.name, knob.choices.at(-1) ?? (knob.type === 'real' ? 0.77 : 3));
}, new Tuning()).with('fly_accel', 1e20);

test('the defaults need no lines', () => {
  assert.doesNotMatch(sourceOf(new Tuning(), 3), /def\./);
});

test('every knob is written as C that compiles', () => {
  const sources = [sourceOf(TURNED, 3), sourceOf(TURNED, 2)];
  assert.equal(sources[0]?.match(/def\./g)?.length, KNOBS.length);
  for (const source of sources) {
    const flags = ['-std=c99', '-Wall', '-Werror', '-fsyntax-only', `-I${repository}/include`];
    execFileSync('cc', [...flags, scratchFile('tuned.c', source)]);
  }
});
