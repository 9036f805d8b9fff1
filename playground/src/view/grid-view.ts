/** Draws a voxel grid or a tile map, a chunk at a time, from the cells that the library holds. */
import type { Grid } from 'amble';
import * as THREE from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';

import { range } from '../levels/kit.js';
import type { Look } from '../levels/level.js';
import type { Block, CellMaterial, GridShape, Numbers } from '../sim/scene.js';
import type { EitherSpace } from '../sim/space.js';
import { ladderGeometry, merged, PLANAR_HALF_DEPTH, point } from './geometry.js';
import { isSeeThrough, materialFor } from './materials.js';

const CHUNK = 16;
/** How much each solid cell beside a corner darkens it. */
const OCCLUSION = 0.15;

/** The six faces of a cell, each with two tangents that turn about its normal. */
const FACES = [0, 1, 2].flatMap((axis) =>
  [-1, 1].map((sign) => {
    const along = (turn: number) => new THREE.Vector3().setComponent((axis + turn) % 3, 1);
    return { normal: along(0).multiplyScalar(sign), u: along(1).multiplyScalar(sign), v: along(2) };
  }),
);
const QUAD = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [-1, 1],
] as const;

class Triangles {
  readonly #lists = { position: [] as number[], normal: [] as number[], color: [] as number[] };

  add(position: THREE.Vector3, normal: THREE.Vector3, colour: THREE.Color, shade: number): void {
    this.#lists.position.push(position.x, position.y, position.z);
    this.#lists.normal.push(normal.x, normal.y, normal.z);
    this.#lists.color.push(colour.r * shade, colour.g * shade, colour.b * shade);
  }

  geometry(): THREE.BufferGeometry {
    const geometry = new THREE.BufferGeometry();
    for (const [name, list] of Object.entries(this.#lists)) {
      geometry.setAttribute(name, new THREE.Float32BufferAttribute(list, 3));
    }
    return geometry;
  }
}

/** The part of a cell that a material fills, unless that is all of it. */
function partGeometry({ boxes = [], hull, role }: CellMaterial): THREE.BufferGeometry | undefined {
  const parts = boxes.map(({ min, max }) => {
    const box = new THREE.Box3(point(min), point([...max, 1]));
    const size = box.getSize(new THREE.Vector3());
    const part =
      role === 'ladder'
        ? ladderGeometry(size.multiply(point([0.5, 0.5, 0.3])))
        : new THREE.BoxGeometry(...size.toArray());
    return part.translate(...box.getCenter(size).toArray());
  });
  const deep = (corner: Numbers) => [point([...corner, 0]), point([...corner, 1])];
  if (hull) parts.push(new ConvexGeometry(hull.flatMap(deep)));
  return parts.length > 0 ? merged(parts) : undefined;
}

/** A little difference from cell to cell, so that single blocks can be told apart. */
const speckle = ({ x, y, z }: THREE.Vector3) =>
  0.92 + 0.08 * Math.abs(Math.sin(12.9 * x + 78.2 * y + 37.7 * z));

export class GridView extends THREE.Group {
  readonly #grid: Grid<EitherSpace>;
  readonly #planar: boolean;
  readonly #colours: Map<number, THREE.Color>;
  readonly #parts = new Map<number, THREE.BufferGeometry>();
  readonly #liquids = new Set<number>();
  readonly #paints = { solid: materialFor({ plain: true }), liquid: materialFor({}, 'water') };
  readonly #chunks = new Map<string, THREE.Mesh[]>();

  constructor(grid: Grid<EitherSpace>, shape: GridShape, { palette = {} }: Look) {
    super();
    this.#grid = grid;
    this.#planar = shape.shape === 'tiles';
    this.#colours = new Map(
      Object.entries(palette).map(([material, hex]) => [Number(material), new THREE.Color(hex)]),
    );
    for (const definition of shape.materials ?? []) {
      const part = partGeometry(definition);
      if (part) this.#parts.set(definition.material, part);
      if (isSeeThrough(definition.role)) this.#liquids.add(definition.material);
    }
    this.scale.setScalar(shape.cell);
    if (this.#planar) {
      this.scale.z = 2 * PLANAR_HALF_DEPTH;
      this.position.z = -PLANAR_HALF_DEPTH;
    }
    this.redraw(shape.fill, 0);
  }

  /** Rebuilds the chunks that lie within `margin` cells of some blocks. */
  redraw(blocks: Block[], margin = 1): void {
    const stale = new Map<string, THREE.Vector3>();
    for (const { min, max } of blocks) {
      const first = point(min).subScalar(margin).divideScalar(CHUNK).floor();
      const last = point(max).addScalar(margin).divideScalar(CHUNK).floor();
      forEachCell(first, last, (chunk) => stale.set(chunk.toArray().join(), chunk.clone()));
    }
    for (const [key, chunk] of stale) {
      for (const mesh of this.#chunks.get(key) ?? []) mesh.removeFromParent().geometry.dispose();
      const meshes = this.#buildChunk(chunk.multiplyScalar(CHUNK));
      this.#chunks.set(key, meshes);
      this.add(...meshes);
    }
  }

  #buildChunk(origin: THREE.Vector3): THREE.Mesh[] {
    const [solid, liquid] = [new Triangles(), new Triangles()];
    forEachCell(origin, origin.clone().addScalar(CHUNK - 1), (cell) => {
      const material = this.#materialAt(cell);
      const colour = this.#colours.get(material);
      if (!colour) return;
      const part = this.#parts.get(material);
      if (part) addPart(solid, part, cell, colour);
      else if (this.#liquids.has(material)) this.#addLiquid(liquid, cell, colour);
      else this.#addBlock(solid, cell, colour);
    });
    const blocks = new THREE.Mesh(solid.geometry(), this.#paints.solid);
    const water = new THREE.Mesh(liquid.geometry(), this.#paints.liquid);
    blocks.castShadow = blocks.receiveShadow = water.receiveShadow = true;
    return [blocks, water];
  }

  #materialAt(cell: THREE.Vector3): number {
    return this.#planar && cell.z !== 0 ? 0 : this.#grid.get(cell);
  }

  #isOpaque(cell: THREE.Vector3): boolean {
    const material = this.#materialAt(cell);
    return material !== 0 && !this.#parts.has(material) && !this.#liquids.has(material);
  }

  #addBlock(into: Triangles, cell: THREE.Vector3, colour: THREE.Color): void {
    for (const face of FACES) {
      const front = cell.clone().add(face.normal);
      if (this.#isOpaque(front)) continue;
      const beside = (s: number, t: number) =>
        Number(this.#isOpaque(front.clone().addScaledVector(face.u, s).addScaledVector(face.v, t)));
      addFace(
        into,
        cell,
        face,
        colour,
        (s, t) => speckle(cell) - OCCLUSION * (beside(s, 0) + beside(0, t) + beside(s, t)),
      );
    }
  }

  #addLiquid(into: Triangles, cell: THREE.Vector3, colour: THREE.Color): void {
    for (const face of FACES) {
      const open = this.#materialAt(cell.clone().add(face.normal)) === 0;
      if (open) addFace(into, cell, face, colour, () => 1);
    }
  }
}

function forEachCell(min: THREE.Vector3, max: THREE.Vector3, visit: (cell: THREE.Vector3) => void) {
  const cell = new THREE.Vector3();
  for (let z = min.z; z <= max.z; z++) {
    for (let y = min.y; y <= max.y; y++) {
      for (let x = min.x; x <= max.x; x++) visit(cell.set(x, y, z));
    }
  }
}

function addFace(
  into: Triangles,
  cell: THREE.Vector3,
  { normal, u, v }: (typeof FACES)[number],
  colour: THREE.Color,
  shadeAt: (s: number, t: number) => number,
): void {
  for (const [s, t] of QUAD) {
    const corner = normal.clone().addScaledVector(u, s).addScaledVector(v, t);
    into.add(corner.addScalar(1).divideScalar(2).add(cell), normal, colour, shadeAt(s, t));
  }
}

function addPart(
  into: Triangles,
  part: THREE.BufferGeometry,
  cell: THREE.Vector3,
  colour: THREE.Color,
): void {
  const read = (name: string, index: number) =>
    new THREE.Vector3().fromBufferAttribute(part.getAttribute(name), index);
  for (const index of range(part.getAttribute('position').count)) {
    into.add(read('position', index).add(cell), read('normal', index), colour, speckle(cell));
  }
}
