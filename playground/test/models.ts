/** Small models to drop on the page: each is a square floor, 20 m wide, at a known height. */

export const floorObj = (height: number) =>
  `\uFEFF${[
    [-10, -10],
    [10, -10],
    [10, 10],
    [-10, 10],
  ]
    .map(([x, z]) => `v ${x} ${height} ${z}`)
    .join('\r\n')}\r\nf 1 2 3 4\r\n`;

const CORNERS = [-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, -1, 1, 0, 1, -1, 0, 1];
export const FLOOR_BIN = Buffer.from(new Float32Array(CORNERS).buffer);

/** The height comes from its node's transform. It is grey, and has a sun as bright as the real one. */
export const floorGltf = (height: number, bufferUri?: string) =>
  JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'directional', intensity: 1e5 }] } },
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { mesh: 0, translation: [0, height, 0], scale: [10, 1, 10] },
      { rotation: [-0.6, 0, 0, 0.8], extensions: { KHR_lights_punctual: { light: 0 } } },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.2, 0.2, 0.2, 1] } }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 6,
        type: 'VEC3',
        min: [-1, 0, -1],
        max: [1, 0, 1],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: FLOOR_BIN.length }],
    buffers: [{ byteLength: FLOOR_BIN.length, uri: bufferUri }],
  });

export function floorGlb(height: number): Buffer {
  const text = floorGltf(height);
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
  const chunk = (type: string, data: Buffer) => [word(data.length), Buffer.from(type), data];
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const body = Buffer.concat([...chunk('JSON', json), ...chunk('BIN\0', FLOOR_BIN)]);
  return Buffer.concat([Buffer.from('glTF'), word(2), word(12 + body.length), body]);
}
