/** A level from the user's own model. */
import { defaultSettings, World, type Vec3 } from 'amble';
import { Box3, Group, InstancedMesh, Matrix4, Mesh, Vector3, type Object3D } from 'three';

import type { Numbers } from '../sim/scene.js';
import { range } from './kit.js';
import type { Level } from './level.js';

export interface Model {
  name: string;
  object: Object3D;
}

export interface ModelOptions {
  scale: number;
  zUp: boolean;
}

interface Triangles {
  vertices: Numbers[];
  triangles: Numbers[];
}

/** Of triangles, and of vertices. With more, the saved scene could be too large for `amble run`. */
const MAX_COUNT = 2_000_000;
/** A level outside these widths, in metres, is probably in another unit. */
const [USUAL_MIN_SIZE, USUAL_MAX_SIZE] = [3, 1500];
/** The start is sought under this many points along each side of the level. */
const PROBES = 25;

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
    for (let at = 0; at + 2 < cornerCount; at += 3) {
      this.triangles.push([corner(at), corner(at + 1), corner(at + 2)]);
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

function trianglesOf(root: Object3D): Triangles {
  const meshes: Mesh[] = [];
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (isMesh(object)) meshes.push(object);
  });
  const corners = meshes.reduce((sum, mesh) => sum + mesh.count * cornersOf(mesh), 0);
  requireFew(corners / 3, 'triangles');
  const soup = new Soup();
  for (const mesh of meshes) for (const matrix of worldMatrices(mesh)) soup.add(mesh, matrix);
  const { vertices, triangles } = soup;
  if (triangles.length === 0) throw new Error('it has no triangles');
  return { vertices, triangles };
}

/** Every place on a vertical line where a character can stand, from the top down. */
function footholds(world: World, top: Vec3, bottom: number): Vec3[] {
  const { radius, height, skin, stepHeight, maxSlope } = defaultSettings();
  const found: Vec3[] = [];
  for (let from = top; from.y > bottom;) {
    const hit = world.raycast(from, { x: 0, y: bottom - from.y, z: 0 });
    if (!hit) break;
    const feet = { ...hit.point, y: hit.point.y + stepHeight };
    const position = { ...feet, y: feet.y + height / 2 };
    const fits = !world.overlaps({ type: 'capsule', position, radius, height });
    if (fits && hit.normal.y >= Math.cos(maxSlope)) found.push(feet);
    from = { ...from, y: Math.min(hit.point.y, from.y) - skin };
  }
  return found;
}

/** Near the middle, on the lowest floor there, so that a closed level starts indoors. */
function findStart({ vertices, triangles }: Triangles, bounds: Box3): Vec3 {
  const centre = bounds.getCenter(new Vector3());
  const size = bounds.getSize(new Vector3());
  const above = { x: centre.x, y: bounds.max.y + 1, z: centre.z };
  const shares = range(PROBES).map((index) => (index + 0.5) / PROBES - 0.5);
  const probes = shares.flatMap((x) => shares.map((z) => ({ x, z })));
  probes.sort((a, b) => Math.hypot(a.x, a.z) - Math.hypot(b.x, b.z));
  const world = new World();
  try {
    world.addCollider({
      shape: { type: 'mesh', vertices: vertices.flat(), indices: triangles.flat() },
    });
    for (const { x, z } of probes) {
      const top = { ...above, x: centre.x + x * size.x, z: centre.z + z * size.z };
      const start = footholds(world, top, bounds.min.y - 1).at(-1);
      if (start) return start;
    }
    return above;
  } finally {
    world.dispose();
  }
}

function describe(name: string, triangleCount: number, size: Vector3): string {
  const sides = size.toArray().map((side) => Number(side.toPrecision(3)));
  const longest = Math.max(...sides);
  const odd = longest < USUAL_MIN_SIZE || longest > USUAL_MAX_SIZE;
  const advice = odd ? ' That suggests another unit: set the scale under Level.' : '';
  return `${name}: ${triangleCount.toLocaleString('en')} triangles, ${sides.join(' × ')} m.${advice}`;
}

export function custom({ name, object }: Model, { scale, zUp }: ModelOptions): Level {
  const scenery = new Group().add(object);
  scenery.scale.setScalar(scale);
  if (zUp) scenery.rotation.x = -Math.PI / 2;
  const mesh = trianglesOf(scenery);
  const bounds = new Box3().setFromObject(scenery, true);
  const size = bounds.getSize(new Vector3());
  return {
    title: 'Your level',
    hint: describe(name, mesh.triangles.length, size),
    dimensions: 3,
    props: [{ name: 'level', shape: 'mesh', ...mesh }],
    scenery,
    extent: size.length(),
    player: { position: findStart(mesh, bounds), settings: { eyeSmoothing: 0.1 } },
    bottom: bounds.min.y - 20,
  };
}
