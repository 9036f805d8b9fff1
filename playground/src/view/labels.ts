import * as THREE from 'three';

import type { Label } from '../levels/level.js';
import { point } from './geometry.js';

const FONT = '600 40px system-ui, sans-serif';
const PIXELS_HIGH = 64;
const METRES_HIGH = 0.5;

export function labelSprite({ text, position }: Label): THREE.Sprite {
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
  const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map, depthWrite: false }));
  sprite.scale.set((METRES_HIGH * canvas.width) / canvas.height, METRES_HIGH, 1);
  sprite.position.copy(point(position));
  sprite.renderOrder = 1;
  return sprite;
}
