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

/** The height comes from its node's transform. */
export function floorGlb(height: number, bufferUri?: string): Buffer {
  const corners = [-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, -1, 1, 0, 1, -1, 0, 1];
  const binary = Buffer.from(new Float32Array(corners).buffer);
  const text = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [0, height, 0], scale: [10, 1, 10] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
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
    bufferViews: [{ buffer: 0, byteLength: binary.length }],
    buffers: [{ byteLength: binary.length, uri: bufferUri }],
  });
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
  const chunk = (type: string, data: Buffer) => [word(data.length), Buffer.from(type), data];
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const body = Buffer.concat([...chunk('JSON', json), ...chunk('BIN\0', binary)]);
  return Buffer.concat([Buffer.from('glTF'), word(2), word(12 + body.length), body]);
}
