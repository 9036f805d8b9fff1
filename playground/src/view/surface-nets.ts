import { BufferGeometry, Vector3 } from 'three';

import type { Numbers } from '../sim/scene.js';
import { vector } from '../sim/space.js';

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)] as const;

/**
 * The surface of a sampled distance field, by surface nets: each edge of the grid that the surface
 * crosses gives a quad between the four cells round it, and a cell's vertex is the mean of the
 * crossings on its edges.
 */
export function fieldGeometry(values: Numbers, counts: Numbers, cell: number): BufferGeometry {
  const size = vector(counts);
  const indexOf = ({ x, y, z }: Vector3) => x + size.x * (y + size.y * z);
  const cells = new Map<number, { vertex: number; sum: Vector3; crossings: number }>();
  const triangles: number[] = [];

  const vertexOf = (corner: Vector3, crossing: Vector3) => {
    const known = cells.get(indexOf(corner));
    const entry = known ?? { vertex: cells.size, sum: new Vector3(), crossings: 0 };
    cells.set(indexOf(corner), entry);
    entry.sum.add(crossing);
    entry.crossings++;
    return entry.vertex;
  };

  const crossEdge = (at: Vector3, along: Vector3, u: Vector3, v: Vector3) => {
    const [near = 0, far = 0] = [values[indexOf(at)], values[indexOf(at) + indexOf(along)]];
    if (near < 0 === far < 0) return;
    const crossing = at.clone().addScaledVector(along, near / (near - far));
    const round = [at, at.clone().sub(u), at.clone().sub(u).sub(v), at.clone().sub(v)];
    const quad = (near < 0 ? round : round.reverse()).map((corner) => vertexOf(corner, crossing));
    triangles.push(...[0, 1, 2, 0, 2, 3].map((corner) => quad[corner] ?? 0));
  };

  const [alongX, alongY, alongZ] = AXES;
  for (let z = 1; z < size.z - 1; z++) {
    for (let y = 1; y < size.y - 1; y++) {
      for (let x = 1; x < size.x - 1; x++) {
        const at = new Vector3(x, y, z);
        crossEdge(at, alongX, alongY, alongZ);
        crossEdge(at, alongY, alongZ, alongX);
        crossEdge(at, alongZ, alongX, alongY);
      }
    }
  }
  const points = [...cells.values()].map(({ sum, crossings }) =>
    sum.multiplyScalar(cell / crossings),
  );
  const geometry = new BufferGeometry().setFromPoints(points).setIndex(triangles);
  geometry.computeVertexNormals();
  return geometry;
}
