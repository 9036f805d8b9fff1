/** The characters, drawn at their true size. */
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

import { COLOUR } from '../levels/kit.js';
import type { Actor } from '../sim/actor.js';
import { solidGeometry } from './geometry.js';

const PLAYER_COLOUR = 0xff7847;
const CROWD_COLOURS = [COLOUR.blue, COLOUR.teal, COLOUR.yellow, COLOUR.violet, COLOUR.pink];

const SWINGS_A_SECOND = 2.2;
const FULL_SWING_SPEED = 7;

/** A hand that hangs from a shoulder, in units of the body's radius. */
function arm(side: number): THREE.Object3D {
  const hand = new THREE.Mesh(
    new THREE.SphereGeometry(0.3, 12, 8).translate(0, -1.2, 0),
    new THREE.MeshLambertMaterial({ color: COLOUR.stone }),
  );
  hand.position.set(1.3 * side, -0.8, 0);
  hand.castShadow = true;
  return hand;
}

/** The player. Its origin is at its feet, and its own Y is its up. */
export class Avatar extends THREE.Group {
  readonly #body = new THREE.Mesh(
    new THREE.BufferGeometry(),
    new THREE.MeshPhongMaterial({ color: PLAYER_COLOUR, shininess: 40 }),
  );
  readonly #head = new THREE.Group();
  readonly #arms = [-1, 1].map(arm);
  #size = '';

  constructor() {
    super();
    const dark = new THREE.MeshPhongMaterial({ color: 0x1d2838, shininess: 90 });
    const visor = new THREE.Mesh(new THREE.CapsuleGeometry(0.36, 0.8, 6, 12), dark);
    visor.rotation.z = Math.PI / 2;
    visor.position.z = 0.78;
    const pack = new THREE.Mesh(
      new RoundedBoxGeometry(1.45, 1.7, 0.9, 3, 0.3),
      new THREE.MeshLambertMaterial({ color: COLOUR.stone }),
    );
    pack.position.set(0, -1.3, -0.85);
    const eyes = [-0.3, 0.3].map((side) => {
      const eye = new THREE.SphereGeometry(0.13, 8, 6).translate(side, 0, 1.08);
      return new THREE.Mesh(eye, new THREE.MeshBasicMaterial({ color: 0xbff4ff }));
    });
    this.#body.castShadow = this.#body.receiveShadow = true;
    this.add(this.#body, this.#head.add(visor, pack, ...eyes, ...this.#arms));
  }

  resize(box: boolean, radius: number, height: number): void {
    const size = [box, radius, height].join();
    if (size === this.#size) return;
    this.#size = size;
    const tall = box ? height : Math.max(height, 2 * radius);
    this.#body.geometry.dispose();
    this.#body.geometry = solidGeometry(
      box
        ? { shape: 'box', half: [radius, tall / 2, radius] }
        : { shape: 'capsule', radius, height },
    ).translate(0, tall / 2, 0);
    this.#head.scale.setScalar(radius);
    this.#head.position.y = Math.max(tall / 2, tall - 1.15 * radius);
  }

  /** Turns its face along a direction of the world. A box's sides stay where they are. */
  face(direction: THREE.Vector3): void {
    const local = direction.clone().applyQuaternion(this.quaternion.clone().invert());
    this.#head.rotation.y = Math.atan2(local.x, local.z);
  }

  swing(seconds: number, speed: number): void {
    const angle =
      Math.min(1, speed / FULL_SWING_SPEED) * Math.sin(2 * Math.PI * SWINGS_A_SECOND * seconds);
    for (const hand of this.#arms) hand.rotation.x = angle * Math.sign(hand.position.x);
  }

  /** Seen from inside, it is only a shadow. */
  setHidden(hidden: boolean): void {
    this.#head.visible = !hidden;
    this.#body.material.colorWrite = this.#body.material.depthWrite = !hidden;
  }
}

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
