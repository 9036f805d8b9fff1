/** Arithmetic that gives the same bits in every engine, and in C, which Math.sin does not. */
import * as c from './generated/c.js';
import { asCall } from './runtime/memory.js';

export const sin: (radians: number) => number = c.sin;
export const cos: (radians: number) => number = c.cos;
export const atan2: (y: number, x: number) => number = c.atan2;
export const exp: (x: number) => number = c.exp;

/** The right-handed turn about an axis of any length. */
export const quatFromAxisAngle = asCall(c.quatFromAxisAngle);
/** The shortest turn that takes one direction to another. */
export const quatBetween = asCall(c.quatBetween);
/** The rotation `first`, followed by `second`. */
export const quatMultiply = asCall(c.quatMultiply);
/** The opposite of a unit rotation. */
export const quatInverse = asCall(c.quatInverse);
/** A rotation after turning for dt at `spin`: radians a second about each world axis. */
export const quatIntegrate = asCall(c.quatIntegrate);
/** A vector turned by a unit rotation. */
export const rotate = asCall(c.rotate);
/** Takes a point from a pose's frame to the world. */
export const poseToWorld = asCall(c.poseToWorld);
/** Takes a point from the world to a pose's frame. */
export const poseToLocal = asCall(c.poseToLocal);
