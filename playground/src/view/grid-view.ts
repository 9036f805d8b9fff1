/** Draws a voxel grid or a tile map, a chunk at a time, from the cells that the library holds. */
import type { Grid } from 'amble';
import * as THREE from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';

import { range } from '../levels/kit.js';
import type { Look } from '../levels/level.js';
import type { Block, CellMaterial, GridShape, Numbers } from '../sim/scene.js';
import type { EitherSpace } from '../sim/space.js';
import { ladderGeometry, merged, PLANAR_HALF_DEPTH, point } from './geometry.js';
import { materialFor } from './materials.js';

const CHUNK = 16;
/** How much each solid cell beside a corner darkens it. */
const OCCLUSION = 0.17;
/** How far a material's top colour reaches down its sides, in cells. */
const TURF = 0.25;
const LADDER_DEPTH = 0.28;

interface Colours {
  top: THREE.Color;
  side: THREE.Color;
}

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
    const centre = box.getCenter(new THREE.Vector3());
    if (role !== 'ladder')
      return new THREE.BoxGeometry(...size.toArray()).translate(...centre.toArray());
    // Seen from the side, a ladder faces the camera, from just behind the player.
    if (min.length === 2) [size.z, centre.z] = [0, LADDER_DEPTH];
    return ladderGeometry(size.multiplyScalar(0.47).setY(0.5)).translate(...centre.toArray());
  });
  const deep = (corner: Numbers) => [point([...corner, 0]), point([...corner, 1])];
  if (hull) parts.push(new ConvexGeometry(hull.flatMap(deep)));
  return parts.length > 0 ? merged(parts) : undefined;
}

function coloursOf(entry: number | readonly [number, number]): Colours {
  const top = new THREE.Color(typeof entry === 'number' ? entry : entry[0]);
  return { top, side: typeof entry === 'number' ? top : new THREE.Color(entry[1]) };
}

export class GridView extends THREE.Group {
  readonly #grid: Grid<EitherSpace>;
  readonly #planar: boolean;
  readonly #colours: Map<number, Colours>;
  readonly #parts = new Map<number, THREE.BufferGeometry>();
  readonly #liquids = new Set<number>();
  readonly #paints = {
    solid: materialFor({ finish: 'blocks' }),
    liquid: materialFor({ finish: 'water' }),
  };
  readonly #chunks = new Map<string, THREE.Mesh[]>();

  constructor(grid: Grid<EitherSpace>, shape: GridShape, { palette = {} }: Look) {
    super();
    this.#grid = grid;
    this.#planar = shape.shape === 'tiles';
    this.#colours = new Map(
      Object.entries(palette).map(([material, entry]) => [Number(material), coloursOf(entry)]),
    );
    for (const definition of shape.materials ?? []) {
      const part = partGeometry(definition);
      if (part) this.#parts.set(definition.material, part);
      if (definition.role === 'water') this.#liquids.add(definition.material);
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
      const colours = this.#colours.get(material);
      if (!colours) return;
      const part = this.#parts.get(material);
      if (part) addPart(solid, part, cell, colours);
      else if (this.#liquids.has(material)) this.#addLiquid(liquid, cell, colours.top);
      else this.#addBlock(solid, cell, colours);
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

  #addBlock(into: Triangles, cell: THREE.Vector3, { top, side }: Colours): void {
    for (const face of FACES) {
      const front = cell.clone().add(face.normal);
      if (this.#isOpaque(front)) continue;
      const beside = (s: number, t: number) =>
        Number(this.#isOpaque(front.clone().addScaledVector(face.u, s).addScaledVector(face.v, t)));
      const shadeAt = (s: number, t: number) =>
        1 - OCCLUSION * (beside(s, 0) + beside(0, t) + beside(s, t));
      if (top === side || face.normal.y !== 0) {
        addFace(into, cell, face, face.normal.y > 0 ? top : side, shadeAt);
      } else {
        addFace(into, cell, face, side, shadeAt, [0, 1 - TURF]);
        addFace(into, cell, face, top, () => 1, [1 - TURF, 1]);
      }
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
  [low, high]: [number, number] = [0, 1],
): void {
  for (const [s, t] of QUAD) {
    const corner = normal.clone().addScaledVector(u, s).addScaledVector(v, t);
    corner.addScalar(1).divideScalar(2);
    into.add(corner.setY(corner.y ? high : low).add(cell), normal, colour, shadeAt(s, t));
  }
}

function addPart(
  into: Triangles,
  part: THREE.BufferGeometry,
  cell: THREE.Vector3,
  { top, side }: Colours,
): void {
  const read = (name: string, index: number) =>
    new THREE.Vector3().fromBufferAttribute(part.getAttribute(name), index);
  const addCopy = (origin: THREE.Vector3, colour: THREE.Color) => {
    for (const index of range(part.getAttribute('position').count)) {
      into.add(read('position', index).add(origin), read('normal', index), colour, 1);
    }
  };
  addCopy(cell, top);
  // A lower copy, just in front, leaves a strip of turf along a slope.
  if (top !== side) addCopy(point([0, -TURF, 0.002]).add(cell), side);
}
