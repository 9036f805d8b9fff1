import assert from 'node:assert/strict';
import { test } from 'node:test';

import { LEVEL_NAMES } from '../src/levels/index.js';
import { randomNumbers } from '../src/levels/kit.js';
import { Play } from '../src/play.js';
import type { Change } from '../src/sim/actor.js';
import { aim, build, dig } from '../src/sim/building.js';
import { sceneFile } from '../src/sim/scene-file.js';
import type { Session } from '../src/sim/session.js';
import { toVector3, vector, type Point } from '../src/sim/space.js';
import { readAddress } from '../src/tuning/address.js';
import { KNOBS, type Knob, type Value } from '../src/tuning/knobs.js';
import { replay, scratchFile } from './support.js';

const TICKS_PER_VISIT = 50;
const TICKS_PER_SETTING = 4;

const CHANGES: Change[] = [
  { settings: { solver: 'discrete', maxSlope: 0.9 } },
  { settings: { stepping: 'two_capsule', flyAccel: 1e20, layer: 5n } },
  { settings: { shape: 'box', slopes: 'surface' }, mask: 7 },
  { settings: { solver: 'swept', stepping: 'lift', shape: 'capsule' } },
  {},
  {},
];

/** Runs and jumps about, and visits each named collider, so that all of a level takes part. */
function romp(session: Session, visits: number, afterTick: () => void): void {
  const random = randomNumbers(1);
  const { player, level } = session;
  const sights = level.props.filter(({ name, position }) => name && position);
  for (let visit = 0; visit < visits; visit++) {
    const [x = 0, y = 0, z = 0] = sights[visit]?.position ?? [];
    const start =
      level.dimensions === 2 ? vector([x, y + 2]) : vector([x, Math.max(y, 0) + 0.3, z + 1.2]);
    player.change({
      ...CHANGES[visit % CHANGES.length],
      ...(sights[visit] && { teleport: start }),
    });
    const wish = vector([random() - 0.4, -0, sights[visit] ? -1 : random() - 0.5]);
    player.steer({ wish, jump: random() < 0.3, crouch: random() < 0.1 });
    const target = aim(session, toVector3(player.character.eye), toVector3(vector([2, -4, 1])));
    (visit % 2 ? dig : build)(session, target);
    for (let tick = 0; tick < TICKS_PER_VISIT; tick++) {
      session.step();
      afterTick();
    }
  }
}

/** Plays, saves, and compares every tick of every character with what the command makes of it. */
function expectReplay(session: Session, play: (afterTick: () => void) => void): void {
  const numbers = (point: Point) => Object.values(point) as number[];
  const played: number[][] = [];
  play(() => {
    for (const { character } of session.actors) {
      played.push([...numbers(character.position), ...numbers(character.velocity)]);
    }
  });
  const trace = replay(scratchFile('played.json', sceneFile(session)));
  assert.equal(trace.length, played.length);
  trace.forEach(({ tick, position, velocity }, line) => {
    assert.deepEqual([tick, ...position, ...velocity], [tick, ...(played[line] ?? [])]);
  });
}

/** Each choice of a knob, or the ends and middle of its slider. */
function valuesToTry({ type, choices, min, sliderMax }: Knob): Value[] {
  if (type === 'flag') return [true, false];
  return type === 'choice' ? choices : [min, sliderMax, Math.floor(sliderMax / 2) || sliderMax];
}

function turnEveryKnob(play: Play, afterTick: () => void): void {
  const { session } = play;
  const random = randomNumbers(2);
  for (const knob of KNOBS) {
    session.respawn();
    for (const value of [...valuesToTry(knob), undefined]) {
      play.tune(play.tuning.with(knob.name, value));
      session.player.steer({
        wish: vector([random() - 0.5, 0, random() - 0.5]),
        jump: random() < 0.3,
      });
      for (let tick = 0; tick < TICKS_PER_SETTING; tick++) {
        session.step();
        afterTick();
      }
    }
  }
}

const playOf = (level: string, count: number) =>
  new Play(readAddress(new URLSearchParams(`level=${level}&crowd_size=${count}&crowd_solid=true`)));

for (const name of LEVEL_NAMES) {
  test(`amble run replays the ${name} level to the same bits`, () => {
    const { session } = playOf(name, 20);
    expectReplay(session, (afterTick) => romp(session, name === 'crowd' ? 8 : 40, afterTick));
    if (name === 'blocks') assert.ok(session.edits.length > 10);
    if (name === 'course') assert.notEqual(session.body('80 kg crate').pose.position.z, 7);
  });

  test(`every knob can be turned in the ${name} level, and is replayed`, () => {
    const play = playOf(name, 2);
    expectReplay(play.session, (afterTick) => turnEveryKnob(play, afterTick));
  });
}
