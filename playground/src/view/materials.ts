import type { Role } from 'amble';
import { DoubleSide, MeshLambertMaterial, MeshPhongMaterial, type Material } from 'three';

import type { Look } from '../levels/level.js';

/** Darkens a line at every metre of the mesh's own frame, so that sizes and motion can be read. */
const METRE_LINES = `
  vec3 metresPerPixel = max(fwidth(vMetres), 1e-5);
  vec3 pixelsToLine = (abs(fract(vMetres - 0.5) - 0.5) - 0.008) / metresPerPixel;
  vec3 facing = abs(normalize(cross(dFdx(vMetres), dFdy(vMetres))));
  vec3 lines = (1.0 - clamp(pixelsToLine, 0.0, 1.0)) * step(facing, vec3(0.7));
  lines *= 1.0 - smoothstep(0.03, 0.25, metresPerPixel);
  diffuseColor.rgb *= 1.0 - 0.16 * max(lines.x, max(lines.y, lines.z));`;

export function withMetreLines<Kind extends Material>(material: Kind): Kind {
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec3 vMetres;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      '$&\nvMetres = position;',
    );
    shader.fragmentShader = `varying vec3 vMetres;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      `$&${METRE_LINES}`,
    );
  };
  return material;
}

export const isSeeThrough = (role?: Role) => role === 'water' || role === 'sensor';

/** With no colour, the vertices have their own. */
export function materialFor({ colour, plain }: Look, role?: Role): Material {
  const paint = colour === undefined ? { vertexColors: true } : { color: colour };
  if (isSeeThrough(role)) {
    const glass = { transparent: true, opacity: 0.7, depthWrite: false, side: DoubleSide };
    return new MeshPhongMaterial({ ...paint, ...glass, shininess: 90 });
  }
  const material = new MeshLambertMaterial(paint);
  return plain ? material : withMetreLines(material);
}
