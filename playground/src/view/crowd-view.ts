import type { Appearance } from 'amble';
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

import { COLOUR } from '../levels/kit.js';
import type { Actor } from '../sim/actor.js';
import type { EitherSpace } from '../sim/space.js';
import { makeSeeThrough } from './see-through.js';

const CROWD_COLOURS = [COLOUR.blue, COLOUR.teal, COLOUR.yellow, COLOUR.violet, COLOUR.pink];

/** Characters whose bodies are alike, in one draw call. */
export class CrowdView extends THREE.InstancedMesh {
  readonly #actors: Actor[];

  static forAll(actors: Actor[]): CrowdView[] {
    const kinds = new Map<string, Actor[]>();
    for (const actor of actors) {
      const { shape, radius, height } = actor.spawn.settings ?? {};
      const kind = [shape, radius, height].join();
      if (!kinds.get(kind)?.push(actor)) kinds.set(kind, [actor]);
    }
    return [...kinds.values()].map((alike) => new CrowdView(alike));
  }

  constructor(actors: Actor[]) {
    const { shape, radius = 0, height = 0 } = actors[0]?.character.settings ?? {};
    const body =
      shape === 'box'
        ? new RoundedBoxGeometry(2 * radius, height, 2 * radius, 3, radius / 4)
        : new THREE.CapsuleGeometry(radius, height - 2 * radius, 3, 7);
    super(
      body.translate(0, height / 2, 0),
      makeSeeThrough(new THREE.MeshLambertMaterial()),
      actors.length,
    );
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
