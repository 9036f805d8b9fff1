import type { Backend } from '../backend.js';
import * as c from '../generated/c.js';
import { paintingCallbacks } from '../painting.js';
import {
  isObject,
  notAnObject,
  onlyKnown,
  onlyKnownOfType,
  type Variants,
} from '../runtime/arguments.js';
import { lend } from '../runtime/callbacks.js';
import { arrayOf } from '../runtime/memory.js';
import type { Placement } from '../types.js';
import { createShape } from './shapes.js';
import type { Space3D, Volume } from './types.js';

const VOLUME_KEYS: Variants<Volume> = {
  point: ['type', 'position', 'rotation'],
  sphere: ['type', 'position', 'rotation', 'radius'],
  capsule: ['type', 'position', 'rotation', 'radius', 'height'],
  box: ['type', 'position', 'rotation', 'half'],
};

const uniform = (value: number) => ({ x: value, y: value, z: value });

export const poseOf = ({ position, rotation }: Placement): c.Pose => ({
  position: position ?? uniform(0),
  rotation: rotation ?? { x: 0, y: 0, z: 0, w: 1 },
});

export const backend3D: Backend<Space3D> = {
  ...c.twins3D,
  Vector: c.Vec3,
  collidersIn: c.collidersInBox,
  gridSet: c.voxelsSet,
  gridFill: c.voxelsFill,
  gridWrite: c.voxelsWrite,
  gridGet: c.voxelsGet,

  placementKeys: ['position', 'rotation'],
  matrixKeys: ['matrix'],
  bodyKeys: ['side'],
  uniform,
  poseOf,
  createShape,
  writePose(at, { position, rotation }) {
    if (position) c.Vec3.write(c.Pose.get.position(at), position, 'position');
    if (rotation) c.Quat.write(c.Pose.get.rotation(at), rotation, 'rotation');
  },
  blankPart: () => ({ triangle: 0, cell: uniform(0), face: -1 }),
  readPart(at, out) {
    out.triangle = c.Surface.get.triangle(at);
    c.Cell.readInto(c.Surface.get.cell(at), out.cell);
    out.face = c.Surface.get.face(at);
  },
  contact: (move, index) => c.Contact.item(c.MoveResult.get.contacts(move), index),
  push: (move, index) => c.Push.item(c.MoveResult.get.pushes(move), index),
  volume(volume) {
    onlyKnownOfType(volume, VOLUME_KEYS, 'volume');
    if (!isObject(volume.position)) throw notAnObject('position', c.Vec3.keys);
    return c.Volume.of({ ...volume, kind: volume.type, pose: poseOf(volume) });
  },
  characterVolume(world, id) {
    const at = c.Volume.scratch();
    c.characterVolume(world, id, at);
    const { kind, pose, radius, height, half } = c.Volume.read(at);
    return kind === 'box' ? { type: kind, ...pose, half } : { type: kind, ...pose, radius, height };
  },
  draw(painter) {
    const context = lend(paintingCallbacks<Space3D, 'Vec3'>(painter, c.Vec3, uniform));
    const draw = c.Draw.of({ context, floorRange: painter.floorRange });
    c.jsHookDraw(draw);
    return draw;
  },
  gridDefine(world, id, material, options) {
    onlyKnown(options, ['role', 'oneWay', 'boxes', 'hull']);
    const { oneWay, role = oneWay ? 'one_way' : 'solid', boxes = [], hull = [] } = options;
    const def = c.MaterialDef.of({
      ...{ role, oneWay, boxCount: boxes.length, hullCount: hull.length },
      boxes: arrayOf(c.Aabb, boxes, 'boxes'),
      hull: arrayOf(c.Vec3, hull, 'hull'),
    });
    c.voxelsDefine(world, id, material, def);
  },
  cellCount: (min, max) => (max.x - min.x + 1) * (max.y - min.y + 1) * (max.z - min.z + 1),
};
