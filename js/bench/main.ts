/** Times Amble beside Rapier's character controller. Usage: js/run bench [LEVEL.obj ...] */
import path from 'node:path';

import { generatedLevels, readLevel } from './levels.js';
import { amble, rapier } from './peers.js';
import { run } from './work.js';

const ROUNDS = 4;

const files = process.argv.slice(2).map((file) => path.resolve(process.env.CALLER ?? '', file));
const levels = files.length > 0 ? files.map(readLevel) : generatedLevels();

const row = (...cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);

row(
  'Level',
  'Triangles',
  `${amble.name}, µs a move`,
  `${rapier.name}, µs a move`,
  'Ratio',
  'Metres walked',
  'Grounded',
);
row(...Array<string>(7).fill('---'));
for (const level of levels) {
  // The peers take turns, and the best round of each counts: the first warms up the compilers.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: run(amble, level),
    theirs: run(rapier, level),
  }));
  const best = (side: 'ours' | 'theirs') =>
    rounds.map((round) => round[side]).reduce((a, b) => (a.microseconds <= b.microseconds ? a : b));
  const both = [best('ours'), best('theirs')] as const;
  row(
    level.name,
    level.indices.length / 3,
    ...both.map(({ microseconds }) => microseconds.toFixed(2)),
    `${(both[1].microseconds / both[0].microseconds).toFixed(1)}×`,
    both.map(({ distance }) => distance.toFixed(1)).join(', '),
    both.map(({ grounded }) => `${(100 * grounded).toFixed(0)}%`).join(', '),
  );
}
