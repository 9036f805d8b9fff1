import * as THREE from 'three';

import { COLOUR } from '../levels/kit.js';
import type { Actor } from '../sim/actor.js';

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

  /** `early` is how many seconds before the last tick's end the frame shows. */
  update(early: number): void {
    const matrix = new THREE.Matrix4();
    this.#actors.forEach(({ character: { position, velocity } }, index) => {
      const z = (position.z ?? 0) - early * (velocity.z ?? 0);
      matrix.setPosition(position.x - early * velocity.x, position.y - early * velocity.y, z);
      this.setMatrixAt(index, matrix);
    });
    this.instanceMatrix.needsUpdate = true;
  }
}
