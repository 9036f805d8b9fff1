/** Levels from the user's own models. */
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  BoxGeometry,
  InstancedMesh,
  Mesh,
  PlaneGeometry,
  Triangle,
  Vector3,
  type Object3D,
} from 'three';

import { custom } from '../src/levels/custom.js';
import { Session } from '../src/sim/session.js';
import { objGeometry } from '../src/ui/obj.js';
import { near } from './support.js';

const SKIN = 0.01;

const levelOf = (object: Object3D, options = { scale: 1, zUp: false }) =>
  custom({ name: 'model', object }, options);

test('equal vertices are saved once', () => {
  const [box] = levelOf(new Mesh(new BoxGeometry(9, 9, 9).toNonIndexed())).props;
  assert.ok(box?.shape === 'mesh');
  assert.deepEqual([box.vertices.length, box.triangles.length], [8, 12]);
});

test('a closed room in centimetres with Z up starts on its floor', () => {
  const room = new Mesh(new BoxGeometry(2000, 2000, 400));
  assert.match(levelOf(room).hint, /suggests another unit/);
  const session = new Session(levelOf(room, { scale: 0.01, zUp: true }));
  for (let tick = 0; tick < 30; tick++) session.step();
  near(session.player.character.position.y, -2 + SKIN);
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
