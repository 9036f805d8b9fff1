import { points2DIn } from '../arrays.js';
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
import type { Area, Space2D } from './types.js';

const AREA_KEYS: Variants<Area> = {
  point: ['type', 'position', 'angle'],
  circle: ['type', 'position', 'angle', 'radius'],
  capsule: ['type', 'position', 'angle', 'radius', 'height'],
  box: ['type', 'position', 'angle', 'half'],
};

const uniform = (value: number) => ({ x: value, y: value });

const poseOf = ({ position = uniform(0), angle = 0 }: Placement<Space2D>) => ({ position, angle });

const placed = poseOf({});

export const backend2D: Backend<Space2D> = {
  ...c.twins2D,
  Vector: c.Vec2D,
  collidersIn: c.collidersInRect2D,
  gridSet: c.tilesSet2D,
  gridFill: c.tilesFill2D,
  gridWrite: c.tilesWrite2D,
  gridGet: c.tilesGet2D,

  placementKeys: ['position', 'angle'],
  matrixKeys: [],
  bodyKeys: ['topDown'],
  uniform,
  poseOf,
  createShape,
  writePose(at, { position, angle }) {
    if (position) c.Vec2D.write(c.Pose2D.get.position(at), position, 'position');
    if (angle === undefined) return;
    c.Pose2D.readInto(at, placed).angle = angle;
    c.Pose2D.write(at, placed);
  },
  blankPart: () => ({ segment: 0, tile: uniform(0), side: -1 }),
  readPart(at, out) {
    out.segment = c.Surface2D.get.segment(at);
    c.Tile2D.readInto(c.Surface2D.get.tile(at), out.tile);
    out.side = c.Surface2D.get.side(at);
  },
  contact: (move, index) => c.Contact2D.of(c.resultContact2D(move, index)),
  push: (move, index) => c.Push2D.of(c.resultPush2D(move, index)),
  volume(area) {
    onlyKnownOfType(area, AREA_KEYS, 'area');
    if (!isObject(area.position)) throw notAnObject('position', c.Vec2D.keys);
    return c.Area2D.of({ ...area, kind: area.type, pose: poseOf(area) });
  },
  characterVolume(world, id) {
    const at = c.Area2D.scratch();
    c.characterArea2D(world, id, at);
    const { kind, pose, radius, height, half } = c.Area2D.read(at);
    if (kind === 'circle') return { type: kind, ...pose, radius };
    return kind === 'box' ? { type: kind, ...pose, half } : { type: kind, ...pose, radius, height };
  },
  draw(painter) {
    const { line, text } = paintingCallbacks<Space2D, 'Vec2D'>(painter, c.Vec2D, uniform);
    const context = lend({ line2d: line, text2d: text });
    const draw = c.Draw2D.of({ context, floorRange: painter.floorRange });
    c.jsHookDraw2D(draw);
    return draw;
  },
  gridDefine(world, id, material, options) {
    onlyKnown(options, ['role', 'oneWay', 'rects', 'polygon']);
    const { oneWay, role = oneWay ? 'one_way' : 'solid', rects = [] } = options;
    const { points: polygon, count: polygonCount } = points2DIn(options.polygon ?? [], 'polygon');
    const def = c.MaterialDef2D.of({
      ...{ role, oneWay, polygon, polygonCount, rectCount: rects.length },
      rects: arrayOf(c.Rect2D, rects, 'rects'),
    });
    c.tilesDefine2D(world, id, material, def);
  },
  cellCount: (min, max) => (max.x - min.x + 1) * (max.y - min.y + 1),
};
