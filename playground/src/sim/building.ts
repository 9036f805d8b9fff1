/** Digging and building in a level's block world. */
import type { Filter, Role } from 'amble';
import { Box3, Vector3 } from 'three';

import type { Building } from '../levels/level.js';
import { isGrid, type CellMaterial } from './scene.js';
import type { Session } from './session.js';
import { toVector3, vector, type EitherSpace } from './space.js';

/** What the player points at. */
export interface Aim {
  /** The cell to dig. The sea bed has none. */
  cell?: Vector3;
  /** The cell to build in, and the way from there to the face that it would rest on. */
  site?: { cell: Vector3; support: Vector3 };
}

const AXES = [0, 1, 2].map((axis) => new Vector3().setComponent(axis, 1));
const DIRECTIONS = AXES.flatMap((axis) => [axis.clone().negate(), axis]);
const WALLS = DIRECTIONS.filter(({ y }) => y === 0);
const WHOLE_CELL = { min: [0, 0, 0], max: [1, 1, 1] };

function definitions(session: Session, { grid }: Building): CellMaterial[] {
  const { prop } = session.body(grid);
  return (isGrid(prop) && prop.materials) || [];
}

/** Meets ladders and water as if they were solid, but looks through the sea. */
function touchingAll(session: Session, building: Building): Filter<EitherSpace> {
  const roles = definitions(session, building)
    .filter(({ material }) => material !== building.sea)
    .map(({ material }): [number, Role] => [material, 'solid']);
  return { roles: Object.fromEntries(roles) };
}

export function aim(session: Session, origin: Vector3, reach: Vector3): Aim {
  const { world, level } = session;
  if (!level.building) return {};
  const { collider } = session.body(level.building.grid);
  const first = world.raycast(origin, reach, touchingAll(session, level.building));
  const cell = first?.collider === collider && first.cell ? toVector3(first.cell) : undefined;

  const solid = world.raycast(origin, reach);
  if (!solid || solid.startedInside) return { cell };
  const normal = toVector3(solid.normal);
  const support = DIRECTIONS.reduce((a, b) => (a.dot(normal) < b.dot(normal) ? a : b));
  const behind =
    solid.collider === collider && solid.cell
      ? toVector3(solid.cell)
      : toVector3(solid.point).addScaledVector(support, 0.5).floor();
  return { cell, site: { cell: behind.sub(support), support } };
}

export function nextMaterial({ level: { building } }: Session): void {
  building?.stock.push(...building.stock.splice(0, 1));
}

function put(session: Session, { grid }: Building, cell: Vector3, material: number): void {
  const at = cell.toArray();
  session.edit({ collider: grid, fill: { min: at, max: at, material } });
}

export function dig(session: Session, { cell }: Aim): void {
  const { building } = session.level;
  if (!building || !cell) return;
  const { grid } = session.body(building.grid);
  const floods = DIRECTIONS.some(
    (way) => way.y >= 0 && grid?.get(cell.clone().add(way)) === building.sea,
  );
  put(session, building, cell, floods ? building.sea : 0);
}

function buriesPlayer(session: Session, building: Building, cell: Vector3, material: number) {
  const { role = 'solid', boxes = [WHOLE_CELL] } =
    definitions(session, building).find((each) => each.material === material) ?? {};
  const { position, height, settings } = session.player.character;
  const feet = toVector3(position).sub(cell);
  const body = new Box3(feet, feet.clone()).expandByVector(
    new Vector3(settings.radius, 0, settings.radius),
  );
  body.max.y += height;
  const meets = ({ min, max }: (typeof boxes)[number]) =>
    body.intersectsBox(new Box3(toVector3(vector(min)), toVector3(vector(max))));
  return role === 'solid' && boxes.some(meets);
}

/** Returns why not, if it is refused. */
export function build(session: Session, { site }: Aim): string | undefined {
  const { building } = session.level;
  const inHand = building?.stock[0];
  if (!inHand || !site) return undefined;
  const { name, materials } = inHand;
  const material = materials[materials.length > 1 ? WALLS.indexOf(site.support) : 0];
  if (material === undefined) return `Aim at a wall to build ${name}.`;
  if (buriesPlayer(session, building, site.cell, material)) {
    return 'You are in the way. Step back, or jump and build under your feet.';
  }
  put(session, building, site.cell, material);
  return undefined;
}
