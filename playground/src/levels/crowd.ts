/** Thousands of characters, all moved by one call a tick. */
import { MathUtils } from 'three';

import type { Intent } from '../sim/actor.js';
import { vector } from '../sim/space.js';
import type { Range } from '../tuning/knobs.js';
import { island } from './island.js';
import { COLOUR, hills, pine, randomNumbers, range, shifted, slab } from './kit.js';
import type { Level, Prop } from './level.js';

export interface CrowdOptions {
  count: number;
  /** Whether the characters block each other. */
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
  const wildness = MathUtils.clamp(Math.min(out - 12, HALF_WIDTH - 2 - out) / 12, 0, 1);
  return 1.3 * wildness * (0.7 + noise(x / 28, z / 28));
}

function park(random: () => number): Prop[] {
  const plot = { west: -HALF_WIDTH, east: HALF_WIDTH, north: -HALF_WIDTH, south: HALF_WIDTH };
  const [inner, outer] = [HALF_WIDTH - 0.5, HALF_WIDTH + 0.5];
  const anywhere = () => (14 + 32 * random()) * (random() < 0.5 ? -1 : 1);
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

export function crowd({ count, solid }: CrowdOptions): Level {
  const random = randomNumbers(6);
  const across = Math.ceil(Math.sqrt(count));
  const spot = (index: number) => ((index + 0.5) / across - 0.5) * 2 * (HALF_WIDTH - 2);
  return {
    title: 'Crowd',
    hint: 'Everyone here is a full character. Under Level, set their number or make them block each other.',
    dimensions: 3,
    props: park(random),
    start: { position: vector([0, 6, 0]) },
    settings: { solid },
    crowd: range(count).map((index) => ({
      position: vector([spot(index % across), 3.1, spot(Math.floor(index / across))]),
      settings: { solid, walkSpeed: 1.5 + (index % 9) / 4 },
    })),
    view: { distance: 24, pitch: -0.36 },
    bottom: -20,
    rules({ actors, tick }) {
      const turning = 1 + (tick % TICKS_PER_HEADING);
      const [first, stride] = tick === 0 ? [1, 1] : [turning, TICKS_PER_HEADING];
      for (let index = first; index < actors.length; index += stride) {
        actors[index]?.steer(stroll(random));
      }
    },
  };
}
