import * as THREE from 'three';

import type { Label } from '../levels/level.js';
import { point } from './geometry.js';

const FONT = '600 40px system-ui, sans-serif';
const PIXELS_HIGH = 64;
/** A label takes this angle of the view, up to a height at which neighbours would overlap. */
const [RADIANS_HIGH, MAX_HEIGHT] = [0.03, 0.7];
/** Labels fade between these distances from the player, so that the view stays clear. */
const [NEAR, FAR] = [19, 22];

function texture(text: string): THREE.CanvasTexture {
  const canvas = document.createElement('canvas');
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (!pen) throw new Error('this browser cannot draw text on a canvas');
  pen.font = FONT;
  canvas.width = Math.ceil(pen.measureText(text).width) + 40;
  canvas.height = PIXELS_HIGH;
  pen.fillStyle = 'rgb(24 33 48 / 72%)';
  pen.roundRect(0, 0, canvas.width, canvas.height, 18);
  pen.fill();
  Object.assign(pen, {
    font: FONT,
    fillStyle: 'white',
    textAlign: 'center',
    textBaseline: 'middle',
  });
  pen.fillText(text, canvas.width / 2, canvas.height / 2 + 2);

  const map = new THREE.CanvasTexture(canvas);
  map.colorSpace = THREE.SRGBColorSpace;
  return map;
}

export class LabelSprite extends THREE.Sprite {
  readonly #aspect: number;

  constructor({ text, position }: Label) {
    const map = texture(text);
    super(new THREE.SpriteMaterial({ map, depthWrite: false, fog: false }));
    this.#aspect = map.image.width / map.image.height;
    this.position.copy(point(position));
    this.renderOrder = 1;
  }

  update(player: THREE.Vector3, camera: THREE.Vector3): void {
    const height = Math.min(RADIANS_HIGH * this.position.distanceTo(camera), MAX_HEIGHT);
    this.scale.set(this.#aspect * height, height, 1);
    const faded = THREE.MathUtils.smoothstep(this.position.distanceTo(player), NEAR, FAR);
    this.material.opacity = 1 - faded;
    this.visible = faded < 1;
  }
}
