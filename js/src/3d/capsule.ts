/** Arithmetic on an upright capsule `{ up, radius, height }`, for any up. */
import * as c from '../generated/c.js';
import { asCall } from '../runtime/memory.js';

/** Half the distance between the centres of its caps. */
export const halfSegment = asCall(c.capsuleHalfSegment);
/** The half extents of the box along the world's axes that encloses it. */
export const halfExtents = asCall(c.capsuleHalfExtents);
/** How far it reaches from its centre along a unit direction. */
export const extent = asCall(c.capsuleExtent);
/** The step that two-capsule stepping takes. */
export const step = asCall(c.capsuleStep);
/** Its centre, given its feet. */
export const centre = asCall(c.capsuleCentre);
/** Its feet, given its centre. */
export const feet = asCall(c.capsuleFeet);

/** The centres of its lower and upper caps. */
export const segment = asCall((capsule: c.CapsuleInit, middle: c.Vec3Init) => {
  const [foot, head] = [c.Vec3.scratch(), c.Vec3.scratch()];
  c.capsuleSegment(capsule, middle, foot, head);
  return { foot: c.Vec3.read(foot), head: c.Vec3.read(head) };
});

/** The shape that two-capsule stepping walks with, and its centre relative to the capsule's. */
export const walkShape = asCall((capsule: c.CapsuleInit, stepHeight: number) => {
  const offset = c.Vec3.scratch();
  return { ...c.capsuleWalkShape(capsule, stepHeight, offset), offset: c.Vec3.read(offset) };
});
