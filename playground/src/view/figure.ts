/** The player: a jointed figure of the default body's size, which faces along its own +Z. */
import * as THREE from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

import { COLOUR } from '../levels/kit.js';
import type { Pose } from './poses.js';

const [HEIGHT, RADIUS] = [1.8, 0.3];
const [HIP_HEIGHT, THIGH, UPPER_ARM] = [0.82, 0.38, 0.26];
const [SUIT, TRIM, DARK, EYES] = [0xff7847, COLOUR.stone, 0x263349, 0xbff4ff];

type Triple = [x: number, y: number, z: number];

const rounded = ([x, y, z]: Triple, bevel: number) => new RoundedBoxGeometry(x, y, z, 3, bevel);

/** It hangs from the origin. */
const bone = (radius: number, length: number) =>
  new THREE.CapsuleGeometry(radius, length, 4, 10).translate(0, -length / 2, 0);

function joint(at: Triple, ...parts: THREE.Object3D[]): THREE.Group {
  const group = new THREE.Group().add(...parts);
  group.position.set(...at);
  return group;
}

export class Figure extends THREE.Group {
  readonly #paints = new Map<number, THREE.MeshPhongMaterial>();
  readonly #sides = [1, -1].map((side) => this.#limbs(side));
  readonly #head = this.#makeHead();
  readonly #wing = this.#makeWing();
  readonly #torso = joint(
    [0, 0, 0],
    this.#wing,
    this.#part(rounded([0.44, 0.58, 0.3], 0.12), SUIT, [0, 0.26, 0]),
    this.#part(rounded([0.34, 0.38, 0.16], 0.06), TRIM, [0, 0.32, -0.2]),
    this.#head,
    ...this.#sides.map(({ shoulder }) => shoulder),
  );
  readonly #hips = joint([0, HIP_HEIGHT, 0], this.#torso, ...this.#sides.map(({ hip }) => hip));

  constructor() {
    super();
    this.add(this.#hips);
  }

  /** Stretches it to a body that stands so high. */
  fit(radius: number, height: number): void {
    const tall = height / HEIGHT;
    const wide = Math.sqrt((tall * radius) / RADIUS);
    this.scale.set(wide, tall, wide);
  }

  strike(pose: Pose): void {
    this.#hips.position.y = HIP_HEIGHT - pose.sink;
    this.#hips.position.z = -0.3 * Math.max(0, pose.sink); // to keep a crouch over the feet
    this.#hips.rotation.x = pose.tip;
    this.#torso.rotation.x = pose.lean;
    this.#wing.visible = pose.wing > 0.05;
    this.#wing.scale.setScalar(Math.max(0.05, pose.wing));
    this.#head.rotation.x = -0.7 * (pose.lean + pose.tip);
    for (const { side, hip, knee, shoulder, elbow } of this.#sides) {
      const name = side > 0 ? 'left' : 'right';
      hip.rotation.x = -pose[`${name}Hip`];
      knee.rotation.x = pose[`${name}Knee`];
      shoulder.rotation.set(-pose[`${name}Shoulder`], 0, side * pose.spread);
      elbow.rotation.x = -pose.elbow;
    }
  }

  /** Seen from inside, it is only a shadow. */
  setHidden(hidden: boolean): void {
    for (const paint of this.#paints.values()) paint.colorWrite = paint.depthWrite = !hidden;
  }

  #part(geometry: THREE.BufferGeometry, color: number, at: Triple = [0, 0, 0]): THREE.Mesh {
    const glow = { emissive: color, emissiveIntensity: color === EYES ? 1 : 0.12 };
    const paint = this.#paints.get(color) ?? new THREE.MeshPhongMaterial({ color, ...glow });
    this.#paints.set(color, paint);
    const mesh = new THREE.Mesh(geometry.translate(...at), paint);
    mesh.castShadow = true;
    return mesh;
  }

  #makeHead(): THREE.Group {
    const eyes = [-0.07, 0.07].map((x) =>
      this.#part(rounded([0.05, 0.08, 0.03], 0.015), EYES, [x, 0.21, 0.215]),
    );
    return joint(
      [0, 0.56, 0],
      this.#part(rounded([0.42, 0.4, 0.4], 0.16), TRIM, [0, 0.21, 0]),
      this.#part(rounded([0.32, 0.2, 0.2], 0.08), DARK, [0, 0.21, 0.12]),
      this.#part(rounded([0.08, 0.3, 0.36], 0.04), SUIT, [0, 0.28, -0.04]),
      ...eyes,
    );
  }

  #makeWing(): THREE.Group {
    const half = (side: number, colour: number) => {
      const corners: Triple[] = [
        [0, 0.05, 0.7],
        [1.5 * side, -0.15, -0.5],
        [0, 0.1, -0.3],
        [0, 0, -0.3],
      ];
      return this.#part(
        new ConvexGeometry(corners.map((corner) => new THREE.Vector3(...corner))),
        colour,
      );
    };
    const wing = joint([0, 1.05, 0.05], half(1, COLOUR.yellow), half(-1, COLOUR.pink));
    wing.rotation.x = -0.4;
    return wing;
  }

  #limbs(side: number) {
    const boot = this.#part(rounded([0.17, 0.13, 0.28], 0.05), TRIM, [0, -0.375, 0.04]);
    const knee = joint([0, -THIGH, 0], this.#part(bone(0.08, 0.28), DARK), boot);
    const hip = joint([0.115 * side, 0, 0], this.#part(bone(0.095, THIGH), DARK), knee);
    const hand = this.#part(new THREE.SphereGeometry(0.085, 10, 8), TRIM, [0, -0.27, 0]);
    const elbow = joint([0, -UPPER_ARM, 0], this.#part(bone(0.062, 0.2), SUIT), hand);
    const shoulder = joint([0.26 * side, 0.46, 0], this.#part(bone(0.07, UPPER_ARM), SUIT), elbow);
    return { side, hip, knee, shoulder, elbow };
  }
}
