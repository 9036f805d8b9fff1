/** Surface patterns, as GLSL that changes `diffuseColor`. `at` and `facing` are in the mesh's own
 * frame, so a pattern moves with its collider. */
import type { Finish } from '../levels/level.js';

export const NOISE = `
float speck(vec3 cell) {
  cell = fract(cell * 0.1031 + vec3(0.37, 0.59, 0.83));
  cell += dot(cell, cell.yzx + 31.7);
  return fract((cell.x + cell.y) * cell.z);
}
float blotches(vec2 at) {
  vec3 cell = vec3(floor(at), 0.0);
  vec2 share = smoothstep(0.0, 1.0, fract(at));
  return mix(mix(speck(cell), speck(cell + vec3(1, 0, 0)), share.x),
             mix(speck(cell + vec3(0, 1, 0)), speck(cell + vec3(1, 1, 0)), share.x), share.y);
}
float above(float edge, float value) {
  return clamp((value - edge) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}`;

/** `across` runs over the face, and `blur` is how much of it a pixel covers. */
export const FACE = `
vec3 tilt = abs(facing);
vec2 across = tilt.y > 0.55 ? at.xz : tilt.x > tilt.z ? at.zy : at.xy;
vec2 blur = max(fwidth(across), 1e-4);`;

export const FINISHES: Record<Finish, string> = {
  plain: '',
  facets: '',
  checks: `
    vec2 side = clamp((abs(mod(across - 0.5, 2.0) - 1.0) - 0.5) * 2.0 / blur, -1.0, 1.0);
    diffuseColor.rgb *= 0.95 + 0.05 * side.x * side.y * (1.0 - smoothstep(0.3, 1.0, blur.x + blur.y));`,
  blocks: `
    vec3 inside = at - 0.01 * facing;
    float sharp = 1.0 - smoothstep(0.04, 0.2, blur.x + blur.y);
    vec2 rim = abs(fract(across) - 0.5);
    diffuseColor.rgb *= 0.94 + 0.12 * speck(floor(inside)) + sharp *
      (0.16 * (speck(floor(8.0 * inside)) - 0.5) - 0.1 * above(0.48, max(rim.x, rim.y)));`,
  planks: `
    diffuseColor.rgb *= 0.86 + 0.2 * speck(vec3(floor(4.0 * across.y), facing.xz))
      - 0.3 * above(0.45, abs(fract(4.0 * across.y) - 0.5));`,
  belt: `
    float chevron = abs(fract(at.x + 0.5 * abs(at.z) - flow * seconds) - 0.5);
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.9, 0.55, 0.06), above(0.36, chevron) * step(0.9, facing.y));`,
  land: `
    float patches = 0.7 * blotches(0.16 * at.xz) + 0.3 * blotches(0.7 * at.xz);
    vec3 grass = diffuseColor.rgb * (0.8 + 0.1 * above(0.4, patches) + 0.12 * above(0.6, patches));
    vec3 sand = mix(vec3(0.02, 0.2, 0.42), vec3(0.9, 0.76, 0.47), smoothstep(-3.0, 0.0, at.y));
    float surf = 1.0 - above(0.09, abs(at.y + 0.06 * sin(1.3 * seconds + 9.0 * patches)));
    diffuseColor.rgb = mix(mix(sand, vec3(1.0), surf), grass, above(1.0 + patches, at.y));`,
  globe: `
    float patches = (blotches(0.35 * at.xy) + blotches(0.35 * at.yz + 7.0) + blotches(0.35 * at.zx + 3.0)) / 3.0;
    diffuseColor.rgb *= 0.72 + 0.14 * above(0.43, patches) + 0.16 * above(0.56, patches);
    totalEmissiveRadiance += vec3(0.1, 0.25, 0.4) * pow(grazing, 4.0);`,
  water: `
    vec2 drift = 0.25 * vec2(seconds, -0.7 * seconds);
    float swell = blotches(0.9 * across + drift) + blotches(1.3 * across.yx - drift + 5.0);
    float crest = (1.0 - smoothstep(0.0, 0.07, abs(swell - 1.0))) * (1.0 - smoothstep(0.03, 0.4, blur.x + blur.y));
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.75, 0.95, 1.0), 0.22 * crest + 0.3 * pow(grazing, 8.0));
    diffuseColor.a = mix(diffuseColor.a, 1.0, pow(grazing, 4.0));`,
  glow: 'totalEmissiveRadiance += 0.35 * diffuseColor.rgb;',
};
