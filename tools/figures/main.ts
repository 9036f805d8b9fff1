/** Draws docs/figures. Every path and body in them comes from a trace of `amble run`. */
import { BLUE, feetAt, GREEN, ORANGE, Picture } from './picture.js';
import { box, play, type Point, type Solid } from './trace.js';

const RIGHT = [1, 0];
const FLOOR = box(-5, -1, 40, 0);

const run = (ticks: number, buttons: object = {}): object => ({ ticks, wish: RIGHT, ...buttons });

function ramp(from: Point, to: Point): Solid {
  return { points: [from, to, [to[0], -1], [from[0], -1]] };
}

function stage(min: Point, max: Point, solids: Solid[]): Picture {
  const picture = new Picture(min, max);
  picture.solids(solids);
  return picture;
}

function tour(): void {
  const lift = box(16.6, 2.6, 19.6, 3);
  lift.motion = [
    { ticks: 230, velocity: [0, 0] },
    { ticks: 60, velocity: [0, 1.5] },
    { ticks: 80, velocity: [0, 0] },
  ];
  const stairs = [1, 2, 3, 4].map((step) => box(1 + step / 2, -1, 5, step / 4));
  const solids = [box(-1, -1, 5, 0), ...stairs, ramp([5, 1], [7.5, 0.2]), box(7.5, -1, 9, 0.2)];
  solids.push(box(11, -1, 13.5, 0.2), box(13.5, -1, 16.5, 3), lift, box(19.7, -1, 24, 4.5));
  const jump = { jump: true };
  const script = [run(92), run(20, jump), run(24), run(25, jump), run(56), { ticks: 75 }, run(40)];
  const trace = play(solids, { preset: 'action', script: [...script, { ticks: 38 }] });
  const picture = stage([-1, -0.7], [24, 6.7], solids);
  picture.path(trace, '#9db9e8');
  picture.runner(trace);
  picture.label([2.6, -0.45], 'stairs');
  picture.label([6.3, -0.45], 'slope');
  picture.label([10, -0.45], 'jump');
  picture.label([15, 2.2], 'mantle');
  picture.label([18.1, 1.9], 'lift');
  picture.save('tour');
}

function skin(): void {
  const solids = [FLOOR, box(1.5, 0, 2.2, 3)];
  const trace = play(solids, { position: [0, 0.1], skin: 0.1, walk_speed: 3, script: [run(60)] });
  const feet = feetAt(trace, -1);
  const picture = stage([-2.8, -0.3], [4.8, 2.2], solids);
  picture.path(trace, BLUE);
  picture.body(feet, BLUE);
  picture.body(feet, ORANGE, 0.1);
  picture.label([-1, 1.2], 'a skin of 0.1, ten times the default', ORANGE);
  picture.label([-1.3, 0.08], 'the position is the feet', BLUE);
  picture.save('skin');
}

function steps(): void {
  const solids = [FLOOR, box(1.2, 0, 9, 0.15), box(2.8, 0, 9, 0.45), box(5, 0, 9, 0.8)];
  const trace = play(solids, { walk_speed: 3, script: [run(120)] });
  const picture = stage([-0.5, -0.4], [8, 2.5], solids);
  picture.path(trace, BLUE);
  for (const index of [22, 54, -1]) picture.body(feetAt(trace, index), BLUE);
  picture.label([1.4, -0.25], '0.15');
  picture.label([3, -0.25], '0.3, the step_height');
  picture.label([6, -0.25], '0.35 is a wall');
  picture.save('steps');
}

function slopes(): void {
  const solids = [FLOOR, ramp([1, 0], [3.6, 1.5]), ramp([3.6, 1.5], [5.1, 3])];
  solids.push(box(5.1, -1, 7, 3), ramp([7, 3], [8.7, 5.03]), box(8.7, -1, 14, 5.03));
  const trace = play(solids, { script: [run(120)] });
  const picture = stage([-2.5, -0.4], [13, 5.3], solids);
  picture.path(trace, BLUE);
  for (const index of [25, -1]) picture.body(feetAt(trace, index), BLUE);
  picture.label([2.9, 0.3], '30°');
  picture.label([6, 1.7], '45°, the max_slope');
  picture.label([9.3, 3.5], '50° is a wall');
  picture.save('slopes');
}

function snapping(): void {
  const stairs = [1, 2, 3, 4].map((step) => box(-2, -1, 3 - step / 2, step / 4));
  const solids = [FLOOR, ...stairs];
  const picture = stage([-0.2, -0.3], [6, 1.4], solids);
  for (const [distance, colour] of [[0, ORANGE] as const, [0.3, BLUE] as const]) {
    const character = { position: [0, 1.01], snap_distance: distance, script: [run(55)] };
    picture.path(play(solids, character), colour);
  }
  picture.label([4.2, 1.1], 'snap_distance 0: it flies off', ORANGE);
  picture.label([4.2, 0.9], '0.3: it stays grounded', BLUE);
  picture.save('snapping');
}

function jumps(): void {
  const picture = stage([0.5, -0.3], [10, 2.2], [FLOOR]);
  const shapes = [
    { text: 'the defaults', colour: BLUE, held: 30, settings: {} },
    { text: 'fall_gravity 2.5', colour: GREEN, held: 30, settings: { fall_gravity: 2.5 } },
    { text: 'jump_cut 3, and a tap', colour: ORANGE, held: 3, settings: { jump_cut: 3 } },
  ];
  shapes.forEach(({ text, colour, held, settings }, row) => {
    const script = [run(15), run(held, { jump: true }), run(47 - held)];
    picture.path(play([FLOOR], { ...settings, script }), colour);
    picture.label([8, 1.7 - row * 0.3], text, colour);
  });
  picture.save('jumps');
}

function mantle(): void {
  const solids = [FLOOR, box(3, 0, 12, 2.6)];
  const script = [run(14), run(30, { jump: true }), run(32)];
  const trace = play(solids, { mantle_height: 1.4, script });
  const picture = stage([-3, -0.3], [11, 4.6], solids);
  picture.path(trace, BLUE);
  for (const index of [31, -1]) picture.body(feetAt(trace, index), BLUE);
  picture.label([-0.2, 2.4], 'the jump falls short', BLUE);
  picture.label([7, 1.6], 'the top is within mantle_height: up, then ahead');
  picture.save('mantle');
}

function tickOrder(): void {
  const stages = [
    ['Move colliders', 'amble_collider_move'],
    ['Advance the world', 'amble_world_advance'],
    ['Move each character', 'amble_walk'],
    ['Read its report', 'ground, events, pushes'],
  ];
  const picture = new Picture([0, 0], [40, 6.2]);
  stages.forEach(([title = '', detail = ''], index) => {
    const x = 10 * index;
    picture.solids([box(x + 0.2, 3, x + 9.8, 6)]);
    picture.label([x + 5, 4.8], `${index + 1}. ${title}`);
    picture.label([x + 5, 3.6], detail, BLUE);
  });
  picture.line([
    [25, 3],
    [25, 1.8],
  ]);
  picture.label([25, 0.8], 'carry → recover → slide → step → find the ground');
  picture.save('tick');
}

for (const draw of [tour, skin, steps, slopes, snapping, jumps, mantle, tickOrder]) draw();
