import * as THREE from 'three';

import { randomNumbers, range } from '../levels/kit.js';
import type { Level } from '../levels/level.js';

const DAY = { zenith: 0x4a90dd, horizon: 0xd7ebf7, bounce: 0xb9ab98, sunlight: 0xfff1dc };
const NIGHT = { zenith: 0x0b1030, horizon: 0x2b2a63, bounce: 0x5a5f96, sunlight: 0xfff1dc };
const UNDER_WATER = { colour: 0x1b7fa8, sight: 22 };

const TOWARDS_SUN = new THREE.Vector3(0.5, 0.78, 0.42).normalize();
const SHADOW_REACH = 38;
const SHADOW_PIXELS = 2048;
const USUAL_SIGHT = 220;
const Y = new THREE.Vector3(0, 1, 0);

function dome(zenith: number, horizon: number): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(1, 16, 32);
  const heights = geometry.getAttribute('position');
  const colours = range(heights.count).flatMap((index) => {
    const share = Math.min(1, Math.max(0, 2 * heights.getY(index))) ** 0.7;
    return new THREE.Color(horizon).lerp(new THREE.Color(zenith), share).toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colours, 3));
  const paint = { vertexColors: true, side: THREE.BackSide, fog: false, depthWrite: false };
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(paint));
}

function stars(): THREE.Points {
  const random = randomNumbers(1);
  const star = () => new THREE.Vector3(random(), random(), random()).subScalar(0.5).setLength(0.9);
  return new THREE.Points(
    new THREE.BufferGeometry().setFromPoints(range(1500).map(star)),
    new THREE.PointsMaterial({ size: 1.5, sizeAttenuation: false, fog: false }),
  );
}

/** The backdrop, the haze, and a sun whose shadows follow the player. */
export class Sky extends THREE.Group {
  readonly sight: number;
  readonly #airFog: THREE.Fog;
  readonly #waterFog = new THREE.Fog(UNDER_WATER.colour, 0, UNDER_WATER.sight);
  readonly #waterColour = new THREE.Color(UNDER_WATER.colour);
  readonly #backdrop: THREE.Object3D;
  readonly #sun: THREE.DirectionalLight;
  readonly #ambient: THREE.HemisphereLight;

  constructor({ night, extent = 0 }: Level) {
    super();
    const { zenith, horizon, bounce, sunlight } = night ? NIGHT : DAY;
    this.sight = Math.max(USUAL_SIGHT, 2 * extent);
    this.#airFog = new THREE.Fog(horizon, this.sight / 5, this.sight);
    this.#backdrop = dome(zenith, horizon);
    if (night) this.#backdrop.add(stars());
    this.#backdrop.scale.setScalar(this.sight);
    this.#backdrop.renderOrder = -1;
    this.#ambient = new THREE.HemisphereLight(0xcfe2ff, bounce, night ? 1.1 : 1.55);
    this.#sun = new THREE.DirectionalLight(sunlight, 2.1);
    this.#sun.castShadow = true;
    const { shadow } = this.#sun;
    const reach = SHADOW_REACH;
    shadow.camera = new THREE.OrthographicCamera(-reach, reach, reach, -reach, 0, 4 * reach);
    shadow.mapSize.setScalar(SHADOW_PIXELS);
    shadow.normalBias = 0.04;
    shadow.radius = 1.5;
    this.add(this.#backdrop, this.#ambient, this.#sun, this.#sun.target);
  }

  /** The sun stays high in the player's own sky, so that a planet has no night side. */
  follow(camera: THREE.Camera, player: THREE.Vector3, frame: THREE.Quaternion): void {
    this.#backdrop.position.copy(camera.position);
    this.#ambient.position.copy(Y).applyQuaternion(frame);
    const towardsSun = TOWARDS_SUN.clone().applyQuaternion(frame);
    // Moved by whole pixels of the shadow map, the shadows' edges do not crawl.
    const aim = new THREE.Quaternion().setFromRotationMatrix(
      new THREE.Matrix4().lookAt(towardsSun, new THREE.Vector3(), Y),
    );
    const pixel = (2 * SHADOW_REACH) / SHADOW_PIXELS;
    const centre = player.clone().applyQuaternion(aim.clone().invert());
    centre.divideScalar(pixel).round().multiplyScalar(pixel).applyQuaternion(aim);
    this.#sun.target.position.copy(centre);
    this.#sun.position.copy(centre).addScaledVector(towardsSun, 2 * SHADOW_REACH);
  }

  tint(scene: THREE.Scene, underWater: boolean): void {
    scene.fog = underWater ? this.#waterFog : this.#airFog;
    scene.background = underWater ? this.#waterColour : this.#airFog.color;
    this.#backdrop.visible = !underWater;
  }
}
