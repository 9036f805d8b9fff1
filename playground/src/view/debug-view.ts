import type { Painter } from 'amble';
import * as THREE from 'three';

import type { Session } from '../sim/session.js';
import type { EitherSpace, Point } from '../sim/space.js';

const REACH = 7;
const MAX_POINTS = 120_000;
/** Darkens the library's colours, which would be lost on pale ground. */
const INK = 0xacacac;

/** The library's own debug drawing, round the player. */
export class DebugView extends THREE.LineSegments implements Painter<EitherSpace> {
  /** The line on the player's state. */
  state = '';
  readonly #points = new THREE.BufferAttribute(new Float32Array(3 * MAX_POINTS), 3);
  readonly #colours = this.#points.clone();
  readonly #colour = new THREE.Color();
  #count = 0;

  constructor() {
    const paint = { vertexColors: true, depthTest: false, transparent: true, fog: false };
    super(new THREE.BufferGeometry(), new THREE.LineBasicMaterial({ ...paint, color: INK }));
    this.geometry.setAttribute('position', this.#points).setAttribute('color', this.#colours);
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  update({ world, player, level }: Session, centre: THREE.Vector3): void {
    const [min, max] = [centre.clone().subScalar(REACH), centre.clone().addScalar(REACH)];
    const rect = { corner: min, size: max.clone().sub(min) };
    this.#count = 0;
    player.character.draw(this);
    world.draw(level.dimensions === 2 ? rect : { min, max }, this);
    this.geometry.setDrawRange(0, this.#count);
    for (const attribute of [this.#points, this.#colours]) {
      attribute.addUpdateRange(0, 3 * this.#count);
      attribute.needsUpdate = true;
    }
  }

  line(from: Point, to: Point, colour: number): void {
    if (this.#count === MAX_POINTS) return;
    const { r, g, b } = this.#colour.setHex(colour);
    for (const end of [from, to]) {
      this.#points.setXYZ(this.#count, end.x, end.y, end.z ?? 0);
      this.#colours.setXYZ(this.#count++, r, g, b);
    }
  }

  text(_: Point, text: string): void {
    this.state = text;
  }
}
