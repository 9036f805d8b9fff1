/** Levels from the user's own models. */
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  BoxGeometry,
  Group,
  InstancedMesh,
  Mesh,
  PlaneGeometry,
  Triangle,
  Vector3,
  type Object3D,
} from 'three';

import { custom } from '../src/levels/custom.js';
import { objGeometry } from '../src/models/obj.js';
import { Pilot } from './pilot.js';
import { near } from './support.js';

const SKIN = 0.01;

const levelOf = (object: Object3D, options = { scale: 1, zUp: false }) =>
  custom({ name: 'model', object, ...options });

test('equal vertices are saved once', () => {
  const [box] = levelOf(new Mesh(new BoxGeometry(9, 9, 9).toNonIndexed())).props;
  assert.ok(box?.shape === 'mesh');
  assert.deepEqual([box.vertices.length, box.triangles.length], [8, 12]);
});

const block = (size: [number, number, number], x: number, top: number, z: number) =>
  new Mesh(new BoxGeometry(...size).translate(x, top - size[1] / 2, z));

const sheet = (size: number, y: number, cuts = 1) =>
  new Mesh(new PlaneGeometry(size, size, cuts, cuts).rotateX(-Math.PI / 2).translate(0, y, 0));

/** 20 m wide, on the origin, with walls 4 m high. */
const yard = () => [
  block([22, 1, 22], 0, 0, 0),
  ...[-10.5, 10.5].flatMap((side) => [
    block([1, 4, 22], side, 4, 0),
    block([22, 4, 1], 0, 4, side),
  ]),
];

const startOf = (...parts: Object3D[]) => levelOf(new Group().add(...parts)).start.position;

test('a room in centimetres with Z up starts on its floor', () => {
  const room = new Mesh(new BoxGeometry(-2000, 2000, 400)); // its faces look inward
  assert.match(levelOf(room).hint, /suggests another unit/);
  near(levelOf(room, { scale: 0.01, zUp: true }).start.position.y, -2 + SKIN);
});

test('a thick floor starts on its top, mirrored too, and a sheet on either side', () => {
  near(startOf(block([20, 3, 20], 0, 0, 0)).y, SKIN);
  const mirrored = block([20, 3, 20], 0, 0, 0);
  mirrored.scale.x = -1;
  near(startOf(mirrored).y, SKIN);
  near(startOf(sheet(20, -2).rotateX(Math.PI)).y, 2 + SKIN);
});

test('it starts beside a tower, and neither in it nor on it', () => {
  const { x, y, z } = startOf(sheet(30, 0), block([16, 9, 16], 0, 8, 0));
  near(y, SKIN);
  assert.ok(Math.max(Math.abs(x), Math.abs(z)) > 8.3);
});

test('it starts neither on a kill plane, nor on a roof, nor in a pit', () => {
  near(startOf(sheet(8, 0), sheet(2000, -50, 40)).y, SKIN);
  near(startOf(...yard(), sheet(2000, -50), block([30, 0.2, 30], 0, 4.2, 0)).y, SKIN);
  const rim = [-6, 6].flatMap((side) => [
    block([8, 6, 20], side, 3, 0),
    block([4, 6, 8], 0, 3, side),
  ]);
  near(startOf(...yard().slice(0, 1), ...rim).y, 3 + SKIN);
});

test('the user moves the start, and a restart keeps it', () => {
  const pilot = new Pilot('');
  const object = new Group().add(...yard(), block([30, 0.2, 30], 0, 4.2, 0));
  pilot.play.open({ name: 'hall', object, scale: 1, zUp: false });
  const there = pilot.hold('KeyD', 30).hold('', 30).hold('KeyT', 1).feet;
  near(pilot.hold('KeyW', 30).hold('KeyR', 1).feet.distanceTo(there), 0);
  pilot.play.open(pilot.play.choice);
  near(pilot.hold('', 1).feet.distanceTo(there), 0);
  pilot.play.tryAnotherStart();
  pilot.play.tryAnotherStart();
  near(pilot.hold('', 1).feet.y, 4.2 + SKIN);
});

test('with its back to the wall of a room, the camera finds a place inside', () => {
  const pilot = new Pilot('');
  const object = new Group().add(...yard(), block([30, 0.2, 30], 0, 4.2, 0));
  pilot.play.open({ name: 'hall', object, scale: 1, zUp: false });
  const { x, y, z } = pilot.hold('KeyS', 240).play.rig.camera.position;
  assert.ok(Math.max(Math.abs(x), Math.abs(z)) < 10 && y < 4);
});

test('a model with too many triangles, or a bad index, is refused', () => {
  const tiles = new InstancedMesh(new PlaneGeometry(1, 1, 100, 100), undefined, 101);
  assert.throws(() => levelOf(tiles), /more than 2,000,000 triangles/);
  const torn = new Mesh(new PlaneGeometry().setIndex([0, 1, 4]));
  assert.throws(() => levelOf(torn), /vertex that does not exist/);
});

test('a concave OBJ face keeps its notch, with any style of index', () => {
  const corners = ['0 0 0', '2 0 0', '2 0 1', '1 0 1', '1 0 2', '0 0 2'];
  const text = `${corners.map((corner) => `v ${corner}\n`).join('')}f 3/1 4//1 -2 \\\n 6 1 2\nl 1 2`;
  const [face] = levelOf(new Mesh(objGeometry(text))).props;
  assert.ok(face?.shape === 'mesh');
  const areas = face.triangles.map((triangle) => {
    const [a, b, c] = triangle.map((at) => new Vector3().fromArray(face.vertices[at] ?? []));
    return new Triangle(a, b, c).getArea();
  });
  near(
    areas.reduce((sum, area) => sum + area),
    3,
  );
});
