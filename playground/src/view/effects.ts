/** Small cues that show what the library reported. */
import * as THREE from 'three';

import { range } from '../levels/kit.js';

const PUFFS_A_BURST = 9;
const BURSTS = 8;
const PUFF_SECONDS = 0.45;
const Z = new THREE.Vector3(0, 0, 1);

/** Rings of dust, spray or sparks. */
export class Puffs extends THREE.InstancedMesh {
  readonly #bursts: { place: THREE.Matrix4; start: number; colour: THREE.Color }[] = [];

  constructor() {
    const paint = new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.75 });
    super(new THREE.IcosahedronGeometry(1, 1), paint, BURSTS * PUFFS_A_BURST);
    this.setColorAt(0, new THREE.Color());
    this.frustumCulled = false;
  }

  burst(at: THREE.Vector3, frame: THREE.Quaternion, size: number, colour: number, now: number) {
    const place = new THREE.Matrix4().compose(at, frame, new THREE.Vector3().setScalar(size));
    this.#bursts.push({ place, start: now, colour: new THREE.Color(colour) });
    if (this.#bursts.length > BURSTS) this.#bursts.shift();
  }

  update(now: number): void {
    const matrix = new THREE.Matrix4();
    this.count = 0;
    for (const { place, start, colour } of this.#bursts) {
      const age = (now - start) / PUFF_SECONDS;
      if (age < 0 || age > 1) continue;
      const [out, size] = [0.3 + 0.7 * Math.sqrt(age), 0.14 * (1 - age)];
      for (const puff of range(PUFFS_A_BURST)) {
        const [angle, rise] = [(2 * Math.PI * puff) / PUFFS_A_BURST, 0.2 * age * (1 + (puff % 3))];
        matrix.makeScale(size, size, size);
        matrix.setPosition(out * Math.sin(angle), rise, out * Math.cos(angle));
        this.setColorAt(this.count, colour);
        this.setMatrixAt(this.count++, matrix.premultiply(place));
      }
    }
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}

/** A soft spot straight under the player, which shows where a jump will land. */
export class DropShadow extends THREE.Mesh {
  constructor() {
    const disc = new THREE.RingGeometry(0, 1, 20, 2);
    const rings = range(3).flatMap((ring) => range(21).map(() => [0.45, 0.36, 0][ring] ?? 0));
    const colours = rings.flatMap((opacity) => [0.01, 0.02, 0.05, opacity]);
    disc.setAttribute('color', new THREE.Float32BufferAttribute(colours, 4));
    const paint = { vertexColors: true, transparent: true, depthWrite: false };
    super(disc, new THREE.MeshBasicMaterial(paint));
  }

  lay(at: THREE.Vector3, normal: THREE.Vector3, radius: number): void {
    this.position.copy(at).addScaledVector(normal, 0.015);
    this.quaternion.setFromUnitVectors(Z, normal);
    this.scale.setScalar(1.4 * radius);
  }
}
