/** The level and the tuning as the query of an address, so that they can be shared. */
import { CROWD_RANGES, USUAL_CROWD, type CrowdOptions } from '../levels/crowd.js';
import { LEVEL_NAMES, type LevelName } from '../levels/index.js';
import { KNOBS, parse, type Range, type Value } from './knobs.js';
import { PRESET_NAMES, type PresetName } from './presets.js';
import { Tuning } from './tuning.js';

export interface Setup {
  level: LevelName;
  crowd: CrowdOptions;
  tuning: Tuning;
}

const oneOf = (choices: string[]): Range => ({ type: 'choice', choices, min: 0, max: 0 });

const RANGES = new Map<string, Range>([
  ['level', oneOf(LEVEL_NAMES)],
  ['preset', oneOf(PRESET_NAMES)],
  ['crowd_size', CROWD_RANGES.count],
  ['crowd_solid', CROWD_RANGES.solid],
  ...KNOBS.map((knob) => [knob.name, knob] as const),
]);

export function writeAddress({ level, crowd, tuning }: Setup): URLSearchParams {
  const query = new URLSearchParams({ level });
  if (crowd.count !== USUAL_CROWD.count) query.set('crowd_size', String(crowd.count));
  if (crowd.solid !== USUAL_CROWD.solid) query.set('crowd_solid', String(crowd.solid));
  if (tuning.preset) query.set('preset', tuning.preset);
  for (const [name, value] of tuning.changes) query.set(name, String(value));
  return query;
}

/** What cannot be read is left out, and named among the complaints. */
export function readAddress(query: URLSearchParams): Setup & { complaints: string[] } {
  const values = new Map<string, Value>();
  const complaints: string[] = [];
  for (const [name, text] of query) {
    try {
      const range = RANGES.get(name);
      if (!range) throw new Error('there is no such setting');
      values.set(name, parse(range, text));
    } catch (error) {
      complaints.push(`${name} in the address was left out: ${(error as Error).message}`);
    }
  }
  const changes = [...values].filter(([name]) => KNOBS.some((knob) => knob.name === name));
  return {
    level: (values.get('level') ?? 'course') as LevelName,
    crowd: {
      count: Number(values.get('crowd_size') ?? USUAL_CROWD.count),
      solid: Boolean(values.get('crowd_solid') ?? USUAL_CROWD.solid),
    },
    tuning: new Tuning(values.get('preset') as PresetName | undefined, new Map(changes)),
    complaints,
  };
}
