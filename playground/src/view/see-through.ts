/** Opens a hole in whatever comes between the camera and the player. */
import { Vector4, type Material } from 'three';

/** The player's middle in the camera's frame, and the hole's radius there. */
export const peephole = { value: new Vector4() };

/** The hole is a cone from the camera, which ends short of the player. Its rim is dithered. */
const CUT = `
float reach = length(peephole.xyz);
float along = dot(seenAt, peephole.xyz) / reach;
float aside = length(seenAt / along * reach - peephole.xyz);
float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
if (along < reach - 0.2 && aside < peephole.w * (0.8 + 0.4 * grain)) discard;`;

export function makeSeeThrough<Kind extends Material>(material: Kind): Kind {
  const [compile, key] = [
    material.onBeforeCompile.bind(material),
    material.customProgramCacheKey(),
  ];
  if (key.endsWith(CUT)) return material;
  material.customProgramCacheKey = () => key + CUT;
  material.onBeforeCompile = (shader, renderer) => {
    compile(shader, renderer);
    shader.uniforms.peephole = peephole;
    shader.vertexShader = `varying vec3 seenAt;\n${shader.vertexShader}`.replace(
      '#include <project_vertex>',
      '$&\nseenAt = mvPosition.xyz;',
    );
    shader.fragmentShader =
      `varying vec3 seenAt; uniform vec4 peephole;\n${shader.fragmentShader}`.replace(
        '#include <clipping_planes_fragment>',
        `$&\n{${CUT}}`,
      );
  };
  return material;
}
