import * as THREE from 'three';
import { SunLight } from 'three/addons/lights/SunLight.js';

import { randomNumbers, range } from '../levels/kit.js';
import type { Level } from '../levels/level.js';
import { NOISE } from './finishes.js';
import { seconds } from './materials.js';

const UNDER_WATER = { colour: 0x1f8fbd, sight: 24 };
const TOWARDS_SUN = new THREE.Vector3(0.62, 0.72, 0.42).normalize();
/** A weak light from the far side, so that walls in the shade can be told apart. */
const TOWARDS_FILL = new THREE.Vector3(-0.35, 0.25, -0.9);
/** A model may have a roof, so the camera carries a light there. It fades slowly, to show depth. */
const LANTERN = { colour: 0xfff1dc, intensity: 2.6, decay: 0.55 };
const SHADOW_REACH = 90;
const SHADOW_PIXELS = 2048;
const USUAL_SIGHT = 320;

/** Each `paint` is GLSL that changes `colour`, the horizon's, for the direction `ray`. */
const DAY = {
  horizon: 0xd3ecfa,
  paint: `
    colour = mix(colour, vec3(0.09, 0.34, 0.86), pow(smoothstep(0.0, 0.9, ray.y), 0.45));
    vec2 high = 2.2 * ray.xz / (abs(ray.y) + 0.22) + 0.015 * seconds;
    float cloud = 0.6 * blotches(high) + 0.27 * blotches(2.3 * high) + 0.13 * blotches(5.1 * high);
    colour = mix(colour, vec3(1.0), 0.9 * smoothstep(0.55, 0.7, cloud) * smoothstep(0.01, 0.12, ray.y));`,
};
const NIGHT = {
  horizon: 0x10163a,
  paint: `
    float dust = blotches(2.0 * ray.xy + 4.0) * blotches(3.0 * ray.yz + 9.0) + 0.3 * blotches(5.0 * ray.zx);
    colour += dust * dust * mix(vec3(0.11, 0.025, 0.16), vec3(0.01, 0.09, 0.17), 0.5 + 0.5 * ray.x);`,
};

function dome({ horizon, paint }: typeof DAY): THREE.Mesh {
  const material = new THREE.ShaderMaterial({
    uniforms: { seconds, horizon: { value: new THREE.Color(horizon) } },
    side: THREE.BackSide,
    depthWrite: false,
    vertexShader: `varying vec3 at;
      void main() {
        at = position;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `varying vec3 at; uniform vec3 horizon; uniform float seconds; ${NOISE}
      void main() {
        vec3 ray = normalize(at), colour = horizon;
        ${paint}
        gl_FragColor = linearToOutputTexel(vec4(colour, 1.0));
      }`,
  });
  const mesh = new THREE.Mesh(new THREE.SphereGeometry(1, 24, 12), material);
  mesh.renderOrder = 1; // after the level, so that only what shows is painted
  return mesh;
}

function stars(): THREE.Points {
  const random = randomNumbers(1);
  const star = () => new THREE.Vector3(random(), random(), random()).subScalar(0.5).setLength(0.9);
  return new THREE.Points(
    new THREE.BufferGeometry().setFromPoints(range(2500).map(star)),
    new THREE.PointsMaterial({ size: 1.6, sizeAttenuation: false, fog: false }),
  );
}

/** The backdrop, the haze and the lights. */
export class Sky extends THREE.Group {
  readonly sight: number;
  readonly #airFog: THREE.Fog;
  readonly #waterFog = new THREE.Fog(UNDER_WATER.colour, -4, UNDER_WATER.sight);
  readonly #backdrop: THREE.Object3D;
  readonly #lights = new THREE.Group();
  readonly #lantern?: THREE.PointLight;

  constructor({ night, scenery, extent = 0 }: Level) {
    super();
    const time = night ? NIGHT : DAY;
    this.sight = Math.max(USUAL_SIGHT, 2 * extent);
    this.#airFog = new THREE.Fog(time.horizon, this.sight / 9, this.sight);
    this.#backdrop = dome(time);
    if (night) this.#backdrop.add(stars());
    this.#backdrop.scale.setScalar(this.sight);

    const sun = new SunLight(0xffeccd, 2.05);
    sun.position.copy(TOWARDS_SUN);
    sun.castShadow = true;
    sun.shadow.camera.far = SHADOW_REACH;
    sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    sun.shadow.normalBias = 0.05;
    sun.shadow.radius = 1.5;
    const fill = new THREE.DirectionalLight(0xc6dcff, 0.45);
    fill.position.copy(TOWARDS_FILL);
    const ambient = new THREE.HemisphereLight(0xc4dbff, 0xc9b39c, night ? 1.25 : 1.65);
    this.add(this.#backdrop, this.#lights.add(sun, fill, ambient));
    if (scenery) {
      this.#lantern = new THREE.PointLight(LANTERN.colour, LANTERN.intensity, 0, LANTERN.decay);
      this.add(this.#lantern);
      sun.intensity *= 0.75;
      ambient.intensity *= 0.75;
    }
  }

  /** The sun stays high in the player's own sky, so that a planet has no night side. */
  follow(camera: THREE.Camera, frame: THREE.Quaternion): void {
    this.#backdrop.position.copy(camera.position);
    this.#lantern?.position.copy(camera.position);
    this.#lights.quaternion.copy(frame);
  }

  tint(scene: THREE.Scene, underWater: boolean): void {
    scene.fog = underWater ? this.#waterFog : this.#airFog;
    scene.background = scene.fog.color;
    this.#backdrop.visible = !underWater;
  }
}
