import type { Appearance } from 'amble';
import * as THREE from 'three';

import { COLOUR } from '../levels/kit.js';
import type { Actor } from '../sim/actor.js';
import type { EitherSpace } from '../sim/space.js';

const CROWD_COLOURS = [COLOUR.blue, COLOUR.teal, COLOUR.yellow, COLOUR.violet, COLOUR.pink];

/** Everyone else, in one draw call. */
export class CrowdView extends THREE.InstancedMesh {
  readonly #actors: Actor[];

  constructor(actors: Actor[]) {
    const { radius = 0, height = 0 } = actors[0]?.character.settings ?? {};
    const shape = new THREE.CapsuleGeometry(radius, height - 2 * radius, 3, 7);
    super(shape.translate(0, height / 2, 0), new THREE.MeshLambertMaterial(), actors.length);
    this.#actors = actors;
    this.castShadow = true;
    this.frustumCulled = false;
    this.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    actors.forEach((_, index) => {
      this.setColorAt(index, new THREE.Color(CROWD_COLOURS[index % CROWD_COLOURS.length]));
    });
  }

  /** `between` runs from 0, the tick before the last, to 1, the last. */
  update(between: number): void {
    const matrix = new THREE.Matrix4();
    let look: Appearance<EitherSpace> | undefined;
    this.#actors.forEach(({ character }, index) => {
      look = character.interpolate(between, look);
      const { x, y, z = 0 } = look.position;
      this.setMatrixAt(index, matrix.setPosition(x, y, z));
    });
    this.instanceMatrix.needsUpdate = true;
  }
}
