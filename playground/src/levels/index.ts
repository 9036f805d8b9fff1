import { blocks } from './blocks.js';
import { course } from './course.js';
import { crowd, type CrowdOptions } from './crowd.js';
import type { Level } from './level.js';
import { parkour } from './parkour.js';
import { planet } from './planet.js';
import { platformer } from './platformer.js';

/** The built-in levels, in the order of their number keys. */
export const LEVELS = { course, blocks, planet, platformer, crowd, parkour } satisfies Record<
  string,
  (options: CrowdOptions) => Level
>;

export type LevelName = keyof typeof LEVELS;

export const LEVEL_NAMES = Object.keys(LEVELS) as LevelName[];
