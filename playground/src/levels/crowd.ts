/** Thousands of characters, all moved by one call a tick. */
import type { Intent } from '../sim/actor.js';
import { vector } from '../sim/space.js';
import { COLOUR, hills, pine, randomNumbers, range, shifted, slab } from './kit.js';
import type { Level, Prop } from './level.js';

export interface CrowdOptions {
  count: number;
  /** Whether the characters block each other. */
  solid: boolean;
}

const HALF_WIDTH = 50;
const TICKS_PER_HEADING = 180;

const noise = hills(4);

/** Level in the middle, where the steps are, and rolling further out. */
function heightAt(x: number, z: number): number {
  const wildness = Math.min(1, Math.max(0, (Math.max(Math.abs(x), Math.abs(z)) - 12) / 12));
  return 2 * wildness * noise(x / 28, z / 28);
}

function park(random: () => number): Prop[] {
  const samples = range(HALF_WIDTH + 1).map((index) => 2 * index - HALF_WIDTH);
  const heights = samples.map((z) => samples.map((x) => heightAt(x, z)));
  const [inner, outer] = [HALF_WIDTH - 0.5, HALF_WIDTH + 0.5];
  const anywhere = () => (14 + 32 * random()) * (random() < 0.5 ? -1 : 1);
  return [
    {
      name: 'park',
      shape: 'heightfield',
      cell: 2,
      heights,
      position: [-HALF_WIDTH, 0, -HALF_WIDTH],
      look: { colour: COLOUR.ground },
    },
    slab([-outer, -3, -outer], [outer, 4.5, -inner], COLOUR.slate),
    slab([-outer, -3, inner], [outer, 4.5, outer], COLOUR.slate),
    slab([-outer, -3, -inner], [-inner, 4.5, inner], COLOUR.slate),
    slab([inner, -3, -inner], [outer, 4.5, inner], COLOUR.slate),
    ...range(12).map((tier) => {
      const half = 11 - 0.7 * tier;
      return slab([-half, 0.25 * tier, -half], [half, 0.25 * (tier + 1), half], COLOUR.stone);
    }),
    ...range(16).flatMap(() => {
      const [x, z] = [anywhere(), anywhere()];
      return shifted(pine(7), [x, heightAt(x, z), z]);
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
    hint: 'Everyone here is a full character. Set their number under Level.',
    dimensions: 3,
    props: park(random),
    player: { position: vector([0, 6, 0]), settings: { solid } },
    crowd: range(count).map((index) => ({
      position: vector([spot(index % across), 3.1, spot(Math.floor(index / across))]),
      settings: { solid, walkSpeed: 1.5 + (index % 9) / 4 },
    })),
    view: { distance: 14, pitch: -0.35 },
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
