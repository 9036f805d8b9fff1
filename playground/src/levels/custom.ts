/** A level from the user's own model. */
import { Box3, InstancedMesh, Matrix4, Mesh, Vector3, type Object3D } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

import type { Numbers } from '../sim/scene.js';
import { range } from './kit.js';
import type { Level } from './level.js';
import { findStarts, type Triangles } from './starts.js';

export interface Model {
  name: string;
  object: Object3D;
  scale: number;
  zUp: boolean;
}

/** Of triangles, and of vertices. With more, the saved scene could be too large for `amble run`. */
const MAX_COUNT = 2_000_000;
/** A level outside these widths, in metres, is probably in another unit. */
const [USUAL_MIN_SIZE, USUAL_MAX_SIZE] = [3, 1500];
const MAX_STARTS = 8;

const isMesh = (object: Object3D): object is Mesh => object instanceof Mesh;

const cornersOf = ({ geometry: { index, attributes } }: Mesh) =>
  (index ?? attributes.position)?.count ?? 0;

function requireFew(count: number, what: string): void {
  if (count > MAX_COUNT)
    throw new Error(`it has more than ${MAX_COUNT.toLocaleString('en')} ${what}`);
}

function worldMatrices(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  return range(mesh.count).map((index) =>
    mesh.getMatrixAt(index, new Matrix4()).premultiply(mesh.matrixWorld),
  );
}

/** Gathers triangles, and shares their equal vertices, which makes a saved scene much smaller. */
class Soup implements Triangles {
  readonly vertices: Numbers[] = [];
  readonly triangles: Numbers[] = [];
  readonly #indexByHash = new Map<number, number>();

  add(mesh: Mesh, matrix: Matrix4): void {
    const { index, attributes } = mesh.geometry;
    const vertexCount = attributes.position?.count ?? 0;
    const cornerCount = cornersOf(mesh);
    const point = new Vector3();
    const shared = range(vertexCount).map((at) =>
      this.#share(mesh.getVertexPosition(at, point).applyMatrix4(matrix)),
    );
    const corner = (at: number) => {
      const vertex = shared[index ? index.getX(at) : at];
      if (vertex === undefined) throw new Error('a triangle names a vertex that does not exist');
      return vertex;
    };
    const [second, third] = matrix.determinant() < 0 ? [2, 1] : [1, 2]; // a mirror turns the winding
    for (let at = 0; at + 2 < cornerCount; at += 3) {
      this.triangles.push([corner(at), corner(at + second), corner(at + third)]);
    }
  }

  /** Two points with one hash cost only a repeated vertex. */
  #share({ x, y, z }: Vector3): number {
    const hash = x + Math.PI * y + Math.E * z;
    if (!Number.isFinite(hash)) throw new Error('a vertex is not a number');
    const known = this.#indexByHash.get(hash) ?? this.vertices.length;
    const twin = this.vertices[known];
    if (twin?.[0] === x && twin[1] === y && twin[2] === z) return known;
    const index = this.vertices.push([x, y, z]) - 1;
    requireFew(this.vertices.length, 'vertices');
    this.#indexByHash.set(hash, index);
    return index;
  }
}

function trianglesOf(model: Object3D, placement: Matrix4): Triangles {
  const meshes: Mesh[] = [];
  const root = clone(model); // the model itself may be on show, under another placement
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (isMesh(object)) meshes.push(object);
  });
  const corners = meshes.reduce((sum, mesh) => sum + mesh.count * cornersOf(mesh), 0);
  requireFew(corners / 3, 'triangles');
  const soup = new Soup();
  for (const mesh of meshes) {
    for (const matrix of worldMatrices(mesh)) soup.add(mesh, placement.clone().multiply(matrix));
  }
  const { vertices, triangles } = soup;
  if (triangles.length === 0) throw new Error('it has no triangles');
  return { vertices, triangles };
}

function describe(name: string, triangleCount: number, size: Vector3): string {
  const sides = size.toArray().map((side) => Number(side.toPrecision(3)));
  const longest = Math.max(...sides);
  const odd = longest < USUAL_MIN_SIZE || longest > USUAL_MAX_SIZE;
  const advice = odd ? ' That suggests another unit: set the scale under Level.' : '';
  return `${name}: ${triangleCount.toLocaleString('en')} triangles, ${sides.join(' × ')} m.${advice}`;
}

export function custom({ name, object, scale, zUp }: Model): Level {
  if (!(scale > 0)) throw new Error('the scale must be above 0');
  const matrix = new Matrix4().makeRotationX(zUp ? -Math.PI / 2 : 0);
  const mesh = trianglesOf(object, matrix.scale(new Vector3().setScalar(scale)));
  const bounds = new Box3();
  for (const vertex of mesh.vertices) bounds.expandByPoint(new Vector3().fromArray(vertex));
  const size = bounds.getSize(new Vector3());
  const above = { position: bounds.getCenter(new Vector3()).setY(bounds.max.y + 1) };
  const [start = above, ...otherStarts] = findStarts(mesh, MAX_STARTS);
  return {
    title: 'Your level',
    hint: describe(name, mesh.triangles.length, size),
    dimensions: 3,
    props: [{ name: 'level', shape: 'mesh', ...mesh }],
    scenery: { object, matrix },
    extent: size.length(),
    start,
    otherStarts,
    settings: { eyeSmoothing: 0.1 },
    bottom: bounds.min.y - 20,
  };
}
