import { DoubleSide, MeshLambertMaterial } from 'three';

import type { Look } from '../levels/level.js';
import { FACE, FINISHES, NOISE } from './finishes.js';
import { makeSeeThrough } from './see-through.js';

/** The level's time, which every moving pattern shares. */
export const seconds = { value: 0 };

const VARYINGS = 'varying vec3 at, facing;';
const GRAZING = 'float grazing = max(0.0, 1.0 - abs(dot(normal, normalize(vViewPosition))));';

/** With no colour, the vertices have their own. `flow` is the speed of a belt along X. */
export function materialFor({ colour, finish = 'checks' }: Look, flow = 0): MeshLambertMaterial {
  const material = new MeshLambertMaterial({
    ...(colour === undefined ? { vertexColors: true } : { color: colour }),
    ...(finish === 'water' && { transparent: true, opacity: 0.6, side: DoubleSide }),
    depthWrite: finish !== 'water',
    forceSinglePass: true,
    flatShading: finish === 'facets',
  });
  material.customProgramCacheKey = () => FINISHES[finish];
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { seconds, flow: { value: flow } });
    shader.vertexShader = `${VARYINGS}\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      '$&\nat = position; facing = normal;',
    );
    const head = `${VARYINGS}\nuniform float seconds, flow;${NOISE}`;
    shader.fragmentShader = `${head}\n${shader.fragmentShader}`.replace(
      '#include <emissivemap_fragment>',
      `$&\n{${FACE}${GRAZING}${FINISHES[finish]}}`,
    );
  };
  return makeSeeThrough(material);
}
