/** Finds the floors that a model is played on. They have walls, steps and slopes, which a roof or a
 * kill plane lacks; and those face the player, which the inside of a solid does not. */
import { defaultSettings, World, type Hit, type Vec3 } from 'amble';
import { Triangle, Vector3 } from 'three';

import type { Numbers } from '../sim/scene.js';
import { toVector3 } from '../sim/space.js';
import { range } from './kit.js';
import type { Start } from './level.js';

export interface Triangles {
  vertices: Numbers[];
  /** Counter-clockwise from the front. */
  triangles: Numbers[];
}

/** A floor is surveyed at spots this far apart, in metres, with rises and drops of up to `CLIMB`. */
const [STRIDE, CLIMB] = [0.75, 1];
/** The search starts beside this many triangles, and these bound its time. */
const [SEEDS, SPOTS_A_FLOOR, SPOTS_IN_ALL] = [300, 2000, 16_000];
/** A floor with fewer spots counts for less. */
const ROOMY = 40;
/** What a face that is seen from behind counts for, and what a doubtful floor does. */
const [BACK_FACE, DOUBTFUL] = [0.1, 0.1];
/** More room than this round the start, in strides, is no better. */
const ELBOW_ROOM = 4;
const [SIGHT, LONGEST_DROP] = [30, 1e5];
const WAYS = [-1, 1].flatMap((way) => [new Vector3(0, 0, way), new Vector3(way, 0, 0)]);
const { radius, height, skin, stepHeight, maxSlope } = defaultSettings();

interface Spot {
  feet: Vector3;
  floor: Floor;
  neighbours: Spot[];
}

/** Spots that are joined, and how each distinct plane that was met among them counts. */
interface Floor {
  spots: Spot[];
  planes: Map<string, number>;
  /** The triangles that have been counted. */
  met: Set<number>;
  /** It is inside a solid; or it is a pit, under a floor that is larger or about as varied. */
  doubtful?: boolean;
}

const raised = (point: Vector3, rise: number) => point.clone().setY(point.y + rise);
const down = (length: number): Vec3 => ({ x: 0, y: -length, z: 0 });
const rounded = (numbers: number[]) => numbers.map(Math.round).join();
const variety = ({ planes }: Floor) => [...planes.values()].reduce((a, b) => a + b);
const keyOf = ({ x, y, z }: Vec3) => rounded([(2 * x) / STRIDE, y / skin, (2 * z) / STRIDE]);

class Survey {
  readonly world = new World();
  readonly #mesh: Triangles;
  readonly #spots = new Map<string, Spot>();
  /** Where one who walks off a floor lands. */
  readonly #drops: [Floor, string][] = [];

  constructor(mesh: Triangles) {
    this.#mesh = mesh;
  }

  floors(): Floor[] {
    const { vertices, triangles } = this.#mesh;
    const shape = { type: 'mesh', vertices: vertices.flat(), indices: triangles.flat() } as const;
    this.world.addCollider({ shape });
    // Steps of the golden ratio spread the first few seeds over the whole file.
    const picks = range(SEEDS).map((at) => Math.floor(((0.618034 * at) % 1) * triangles.length));
    const floors = [...new Set(picks)]
      .flatMap((index) => this.#beside(this.#triangle(index)))
      .flatMap((seed) => (this.#spots.size < SPOTS_IN_ALL && this.#flood(seed)) || []);
    for (const [from, key] of this.#drops) {
      const below = this.#spots.get(key)?.floor;
      if (!below || below === from) continue;
      below.doubtful ||=
        from.spots.length > below.spots.length || 2 * variety(from) > variety(below);
    }
    return floors;
  }

  #triangle(index: number): Triangle {
    const { vertices, triangles } = this.#mesh;
    const corners = triangles[index]?.map((at) => new Vector3().fromArray(vertices[at] ?? []));
    return new Triangle(...(corners ?? []));
  }

  /** A point on the survey's lattice to each side of a triangle. */
  #beside(triangle: Triangle): Vector3[] {
    return [STRIDE, -STRIDE].map((side) => {
      const point = triangle.getMidpoint(new Vector3());
      point.addScaledVector(triangle.getNormal(new Vector3()), side);
      return point
        .clone()
        .divideScalar(STRIDE)
        .floor()
        .addScalar(0.5)
        .multiplyScalar(STRIDE)
        .setY(point.y);
    });
  }

  #flood(seed: Vector3): Floor | undefined {
    const floor: Floor = { spots: [], planes: new Map(), met: new Set() };
    this.#land(floor, seed, LONGEST_DROP);
    for (const spot of floor.spots) {
      if (floor.spots.length > SPOTS_A_FLOOR) break;
      const chest = raised(spot.feet, CLIMB);
      for (const way of WAYS) {
        const stride = way.clone().multiplyScalar(STRIDE);
        const wall = this.world.raycast(chest, stride);
        if (wall) this.#count(floor, wall);
        const next = !wall && this.#land(floor, stride.add(chest), 2 * CLIMB);
        if (next) spot.neighbours.push(next);
      }
    }
    floor.doubtful = this.#isBuried(floor);
    return floor.spots.length > 0 ? floor : undefined;
  }

  #isBuried({ spots, planes }: Floor): boolean {
    const underBackFace = ({ feet }: Spot) => {
      const ceiling = this.world.raycast(raised(feet, skin), down(-LONGEST_DROP));
      return ceiling && !this.#isFront(ceiling);
    };
    return [...planes.values()].includes(BACK_FACE) && spots.every(underBackFace);
  }

  #isFront({ triangle, normal }: Hit): boolean {
    return this.#triangle(triangle).getNormal(new Vector3()).dot(normal) > 0;
  }

  /** The spot under a point, if one can stand there. A new one joins the floor. */
  #land(floor: Floor, from: Vector3, drop: number): Spot | undefined {
    const ground = this.world.raycast(from, down(LONGEST_DROP));
    if (ground && ground.distance > drop) this.#drops.push([floor, keyOf(ground.point)]);
    if (!ground || ground.distance > drop) return undefined;
    const feet = from.setY(ground.point.y);
    const key = keyOf(feet);
    const known = this.#spots.get(key);
    if (known) return known;
    this.#count(floor, ground);
    const cramped = this.world.raycast(raised(feet, skin), down(-height));
    if (cramped || ground.normal.y < Math.cos(maxSlope)) return undefined;
    const spot = { feet, floor, neighbours: [] };
    this.#spots.set(key, spot);
    floor.spots.push(spot);
    return spot;
  }

  #count({ planes, met }: Floor, hit: Hit): void {
    const { triangle, normal, point } = hit;
    if (met.has(triangle)) return;
    met.add(triangle);
    const plane = [...toVector3(normal).toArray(), toVector3(normal).dot(point)];
    const key = rounded(plane.map((part) => 10 * part));
    planes.set(key, Math.max(planes.get(key) ?? 0, this.#isFront(hit) ? 1 : BACK_FACE));
  }
}

const worth = (floor: Floor) =>
  variety(floor) * Math.min(1, floor.spots.length / ROOMY) * (floor.doubtful ? DOUBTFUL : 1);

/** A floor's spots: first those that are clear of its edges, and of those the most central. */
function bestFirst({ spots }: Floor): Spot[] {
  const edge = spots.filter(({ neighbours }) => neighbours.length < WAYS.length);
  const room = new Map(edge.map((spot) => [spot, 0]));
  for (const [{ neighbours }, strides] of room) {
    for (const next of neighbours) if (!room.has(next)) room.set(next, strides + 1);
  }
  const centre = spots.reduce((sum, { feet }) => sum.add(feet), new Vector3());
  centre.divideScalar(spots.length);
  const roomOf = (spot: Spot) => Math.min(room.get(spot) ?? 0, ELBOW_ROOM);
  const out = ({ feet }: Spot) => feet.distanceToSquared(centre);
  return spots.toSorted((a, b) => roomOf(b) - roomOf(a) || out(a) - out(b));
}

function startOn(world: World, floor: Floor): Start | undefined {
  const bodyAt = ({ feet }: Spot) =>
    ({ type: 'capsule', position: raised(feet, stepHeight + height / 2), radius, height }) as const;
  const spot = bestFirst(floor).find((each) => !world.overlaps(bodyAt(each)));
  if (!spot) return undefined;
  const body = bodyAt(spot);
  const clear = (way: Vec3, most: number) =>
    world.cast(body, toVector3(way).multiplyScalar(most))?.distance ?? most;
  return {
    position: raised(spot.feet, stepHeight + skin - clear(down(1), stepHeight)),
    ahead: WAYS.reduce((a, b) => (clear(b, SIGHT) > clear(a, SIGHT) ? b : a)),
  };
}

/** A start on each of the likeliest floors, the best first. Of two bare floors the higher wins. */
export function findStarts(mesh: Triangles, most: number): Start[] {
  const survey = new Survey(mesh);
  const heightOf = ({ spots }: Floor) => spots[0]?.feet.y ?? 0;
  try {
    const floors = survey.floors().sort((a, b) => worth(b) - worth(a) || heightOf(b) - heightOf(a));
    return floors.slice(0, most).flatMap((floor) => startOn(survey.world, floor) ?? []);
  } finally {
    survey.world.dispose();
  }
}
