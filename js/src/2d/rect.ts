/** The rectangle kit: sweeps and sliding on your own `{ corner, size }` rectangles, with no world. */
import * as c from '../generated/c.js';
import { arrayOf, asCall } from '../runtime/memory.js';

/** The report of a slide. Walls are named by their index, or are undefined. */
export interface Slide {
  /** Where the rectangle ended. */
  corner: c.Vec2D;
  /** On each axis -1 or 1, against the motion, if a wall stopped it; otherwise 0. */
  normal: c.Vec2D;
  /** How far `slideSafe` pushed it before it moved. */
  pushed: c.Vec2D;
  /** What stopped it on each axis. */
  wallX: number | undefined;
  wallY: number | undefined;
  /** The first wall that it ended inside. */
  overlapped: number | undefined;
}

/** When a moving interval enters a still one: the share of the displacement, and -1 or 1. */
export const sweepInterval = asCall(
  (moving: c.Interval2D, displacement: number, still: c.Interval2D) => {
    const at = c.IntervalHit2D.scratch();
    c.intervalSweep2D(moving, displacement, still, at);
    const { hit, time, normal } = c.IntervalHit2D.read(at);
    return hit ? { time, normal } : null;
  },
);

/** When a moving rectangle enters a still one, and the normal of the side that it meets. */
export const sweep = asCall((moving: c.Rect2D, displacement: c.Vec2D, still: c.Rect2D) => {
  const at = c.RectHit2D.scratch();
  c.rectSweep2D(moving, displacement, still, at);
  const { hit, time, normal } = c.RectHit2D.read(at);
  return hit ? { time, normal } : null;
});

/** The shortest push along one axis that takes `moving` out of `still`; zero unless they overlap. */
export const penetration = asCall((moving: c.Rect2D, still: c.Rect2D): c.Vec2D => {
  const push = c.Vec2D.scratch();
  c.rectPenetration2D(moving, still, push);
  return c.Vec2D.read(push);
});

const slideWith = (run: typeof c.rectSlide2D) =>
  asCall((moving: c.Rect2D, displacement: c.Vec2D, walls: readonly c.Rect2D[]): Slide => {
    const at = c.SlideResult2D.scratch();
    run(moving, displacement, arrayOf(c.Rect2D, walls, 'walls'), walls.length, at);
    const { corner, normal, pushed, wallX, wallY, overlapped } = c.SlideResult2D.read(at);
    const wall = (index: number) => (index < walls.length ? index : undefined);
    const named = { wallX: wall(wallX), wallY: wall(wallY), overlapped: wall(overlapped) };
    return { corner, normal, pushed, ...named };
  });

/** Moves a rectangle until it touches a wall, then along it. One that it starts in is ignored. */
export const slide = slideWith(c.rectSlide2D);

/** The same, after pushing the rectangle out of every wall that it starts inside. */
export const slideSafe = slideWith(c.rectSlideSafe2D);
