/** Digging and building in a level's block world. */
import type { Vec3 } from 'amble';

import type { Body } from './body.js';
import type { Numbers } from './scene.js';
import type { Session } from './session.js';

/** A cell that is aimed at, and the one in front of the face that was hit. */
export interface Aim {
  cell: Numbers;
  before: Numbers;
}

export function aim(session: Session, origin: Vec3, displacement: Vec3): Aim | undefined {
  const hit = session.world.raycast(origin, displacement);
  const body = hit?.collider?.userData as Body | undefined;
  if (!hit?.cell || !session.level.building || body?.prop.name !== session.level.building.grid) {
    return undefined;
  }
  const cell = [hit.cell.x, hit.cell.y, hit.cell.z];
  const outward = [hit.normal.x, hit.normal.y, hit.normal.z ?? 0];
  const axis = outward.map(Math.abs).indexOf(Math.max(...outward.map(Math.abs)));
  const before = cell.map((index, at) => index + (at === axis ? Math.sign(outward[at] ?? 0) : 0));
  return { cell, before };
}

export function nextMaterial({ level: { building } }: Session): void {
  building?.stock.push(...building.stock.splice(0, 1));
}

export function work(session: Session, target: Aim | undefined, action: 'dig' | 'build'): void {
  const { building } = session.level;
  if (!building || !target) return;
  const [at, material] =
    action === 'dig' ? [target.cell, 0] : [target.before, building.stock[0]?.material ?? 0];
  session.edit({ collider: building.grid, fill: { min: at, max: at, material } });
}
