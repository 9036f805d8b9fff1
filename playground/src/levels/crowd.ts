/** Thousands of characters, all moved by one call a tick. */
import { MathUtils } from 'three';

import type { Intent } from '../sim/actor.js';
import type { Numbers } from '../sim/scene.js';
import { vector } from '../sim/space.js';
import type { Range } from '../tuning/knobs.js';
import { company, COMPANY_LABELS, companyProps, isTaken, PIER, steerCompany } from './company.js';
import { island } from './island.js';
import { COLOUR, hills, pine, randomNumbers, range, shifted, slab } from './kit.js';
import type { Level, Prop } from './level.js';

export interface CrowdOptions {
  count: number;
  /** Whether the strollers block each other. */
  solid: boolean;
}

export const USUAL_CROWD: CrowdOptions = { count: 3000, solid: false };

export const CROWD_RANGES: Record<keyof CrowdOptions, Range> = {
  count: { type: 'whole', min: 1, max: 10_000, choices: [] },
  solid: { type: 'flag', min: 0, max: 1, choices: [] },
};

const HALF_WIDTH = 50;
const TICKS_PER_HEADING = 180;

const noise = hills(4);

/** Level in the middle, where the steps are, and at the wall; rolling in between. */
function heightAt(x: number, z: number): number {
  const out = Math.max(Math.abs(x), Math.abs(z));
  const wildness = MathUtils.clamp(Math.min(out - 28, HALF_WIDTH - 2 - out) / 10, 0, 1);
  return 1.3 * wildness * (0.7 + noise(x / 28, z / 28));
}

function park(random: () => number): Prop[] {
  const plot = { west: -HALF_WIDTH, east: HALF_WIDTH, north: -HALF_WIDTH, south: HALF_WIDTH };
  const [inner, outer] = [HALF_WIDTH - 0.5, HALF_WIDTH + 0.5];
  const anywhere = () => (22 + 24 * random()) * (random() < 0.5 ? -1 : 1);
  return [
    ...island(plot, heightAt),
    slab([-outer, -1, -outer], [outer, 1.2, -inner], COLOUR.stone),
    slab([-outer, -1, inner], [outer, 1.2, outer], COLOUR.stone),
    slab([-outer, -1, -inner], [-inner, 1.2, inner], COLOUR.stone),
    slab([inner, -1, -inner], [outer, 1.2, inner], COLOUR.stone),
    ...range(12).map((tier) => {
      const half = 11 - 0.7 * tier;
      const colour = tier % 2 ? COLOUR.stone : COLOUR.ground;
      return slab([-half, 0.25 * tier - 0.1, -half], [half, 0.25 * (tier + 1), half], colour);
    }),
    ...range(16).flatMap(() => {
      const [x, z] = [anywhere(), anywhere()];
      return shifted(pine(7 + 2 * random()), [x, heightAt(x, z), z]);
    }),
  ];
}

function stroll(random: () => number): Intent {
  const heading = 2 * Math.PI * random();
  const short = (value: number) => Math.round(100 * value) / 100;
  return { wish: vector([short(Math.sin(heading)), 0, short(Math.cos(heading))]) };
}

/** Places spread evenly over the park, but for what is taken. */
function spots(count: number): Numbers[] {
  const across = Math.ceil(Math.sqrt(1.1 * count)) + 1;
  const along = (index: number) => ((index + 0.5) / across - 0.5) * 2 * (HALF_WIDTH - 2);
  return range(across * across)
    .map((index) => [along(index % across), 3.1, along(Math.floor(index / across))] as const)
    .filter(([x, , z]) => !isTaken(x, z))
    .slice(0, count);
}

export function crowd({ count, solid }: CrowdOptions): Level {
  const random = randomNumbers(6);
  const strollers = spots(count).map((spot, index) => ({
    position: vector(spot),
    settings: { solid, pushable: true, walkSpeed: 1.5 + (index % 9) / 4 },
  }));
  return {
    title: 'Crowd',
    hint: 'Everyone here is a full character. Ride the stack, or jump into the pen and squeeze through its doorway.',
    dimensions: 3,
    props: [...park(random), ...companyProps()],
    labels: COMPANY_LABELS,
    start: { position: PIER, ahead: vector([-1, 0, -2]) },
    settings: { solid: true, pushable: true },
    crowd: [...strollers, ...company()],
    view: { distance: 15, pitch: -0.36 },
    bottom: -20,
    rules({ actors, tick }) {
      const turning = 1 + (tick % TICKS_PER_HEADING);
      const [first, stride] = tick === 0 ? [1, 1] : [turning, TICKS_PER_HEADING];
      for (let index = first; index <= count; index += stride) actors[index]?.steer(stroll(random));
      steerCompany(actors.slice(1 + count), tick);
    },
  };
}
