/** An SVG picture of a side-on scene. Points are in metres, with +Y up. */
import fs from 'node:fs';

import type { Point, Solid, Tick } from './trace.js';

export const BLUE = '#2563c9';
export const ORANGE = '#c9570f';
export const GREEN = '#19794a';
const INK = '#22303c';
const WIDTH = 760;
const TICKS_A_SECOND = 60;

const number = (value: number): string => String(Math.round(value * 10) / 10);

export class Picture {
  private readonly parts: string[] = [];
  private readonly scale: number;

  constructor(
    private readonly min: Point,
    private readonly max: Point,
  ) {
    this.scale = WIDTH / (max[0] - min[0]);
  }

  solids(solids: Solid[]): void {
    for (const { points, motion } of solids) {
      const fill = motion ? '#f0c27a' : '#c5ced6';
      const outline = `points="${this.pixels(points)}" fill="${fill}"`;
      this.parts.push(
        `<polygon ${outline}>${motion ? this.animate(follow(motion)) : ''}</polygon>`,
      );
    }
  }

  /** The default capsule, or with `skin` the dashed outline of that much more. */
  body(feet: Point, colour: string, skin = 0): void {
    const style = skin
      ? 'fill="none" stroke-dasharray="5 4"'
      : `fill="${colour}" fill-opacity=".15"`;
    this.parts.push(`<rect ${this.capsule(feet, skin)} stroke="${colour}" ${style}/>`);
  }

  /** A body that plays a trace, over and over. */
  runner(trace: Tick[]): void {
    const [x, y] = feetAt(trace, 0);
    const offsets = trace.map(({ position }): Point => [position[0] - x, position[1] - y]);
    this.parts.push(
      `<rect ${this.capsule([x, y], 0)} fill="${BLUE}">${this.animate(offsets)}</rect>`,
    );
  }

  /** The feet on each tick: filled while grounded, and hollow in the air. */
  path(trace: Tick[], colour: string): void {
    const dots = trace.map(({ position, grounded }) => {
      const [x, y] = this.pixel(position);
      return `<circle cx="${x}" cy="${y}" r="2"${grounded ? '' : ' fill="#fff"'}/>`;
    });
    this.parts.push(`<g stroke="${colour}" fill="${colour}">${[...new Set(dots)].join('')}</g>`);
  }

  line(points: Point[], colour = INK): void {
    this.parts.push(`<polyline points="${this.pixels(points)}" fill="none" stroke="${colour}"/>`);
  }

  label(at: Point, text: string, colour = INK): void {
    const [x, y] = this.pixel(at);
    this.parts.push(`<text x="${x}" y="${y}" fill="${colour}">${text}</text>`);
  }

  save(name: string): void {
    const size = `width="${WIDTH}" height="${number((this.max[1] - this.min[1]) * this.scale)}"`;
    const font = 'font-family="sans-serif" font-size="14" text-anchor="middle"';
    const head = `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font}><rect ${size} fill="#fff"/>`;
    fs.writeFileSync(`docs/figures/${name}.svg`, [head, ...this.parts, '</svg>\n'].join('\n'));
  }

  private pixel([x, y]: Point): [string, string] {
    return [number((x - this.min[0]) * this.scale), number((this.max[1] - y) * this.scale)];
  }

  private pixels(points: Point[]): string {
    return points.map((point) => this.pixel(point).join()).join(' ');
  }

  private capsule([x, y]: Point, skin: number): string {
    const [left, top] = this.pixel([x - 0.3 - skin, y + 1.8 + skin]);
    const radius = (0.3 + skin) * this.scale;
    const height = number((1.8 + 2 * skin) * this.scale);
    return `x="${left}" y="${top}" width="${number(2 * radius)}" height="${height}" rx="${number(radius)}"`;
  }

  private animate(offsets: Point[]): string {
    const values = offsets.map(([x, y]) => `${number(x * this.scale)} ${number(-y * this.scale)}`);
    const time = `dur="${(offsets.length / TICKS_A_SECOND).toFixed(3)}s" repeatCount="indefinite"`;
    return `<animateTransform attributeName="transform" type="translate" ${time} values="${values.join(';')}"/>`;
  }
}

/** How far a moving solid has come at the end of each tick. */
function follow(motion: NonNullable<Solid['motion']>): Point[] {
  let [x, y] = [0, 0];
  return motion.flatMap(({ ticks, velocity }) =>
    Array.from({ length: ticks }, (): Point => {
      x += velocity[0] / TICKS_A_SECOND;
      y += velocity[1] / TICKS_A_SECOND;
      return [x, y];
    }),
  );
}

/** A negative index counts from the end. */
export function feetAt(trace: Tick[], index: number): Point {
  const tick = trace.at(index);
  if (!tick) throw new Error(`the trace has no tick ${index}`);
  return tick.position;
}
