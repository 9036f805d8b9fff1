import assert from 'node:assert/strict';
import { test } from 'node:test';

import { World, type Collider } from 'amble';
import * as THREE from 'three';

import { DT, near, refuses, SKIN, v, walk } from './support.js';

const box = (x = 1, y = 1, z = 1) => new THREE.Mesh(new THREE.BoxGeometry(x, y, z), sides);
const sides = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });

/** Rays from all round must meet what three.js's own ray caster meets. */
function assertAsDrawn(world: World, root: THREE.Object3D): void {
  root.updateMatrixWorld(true);
  root.traverse((node) => {
    if ('boundingSphere' in node) Object.assign(node, { boundingSphere: null, boundingBox: null });
  });
  let hits = 0;
  for (let ray = 0; ray < 400; ray++) {
    const origin = new THREE.Vector3().setFromSphericalCoords(20, 0.3 + ((ray * 0.37) % 2.5), ray);
    const aim = new THREE.Vector3(3 * Math.sin(7 * ray), Math.sin(11 * ray), Math.sin(13 * ray));
    const direction = aim.sub(origin).normalize();
    const [drawn] = new THREE.Raycaster(origin, direction).intersectObject(root);
    const hit = world.raycast(origin, direction.clone().multiplyScalar(50));
    near(hit?.distance ?? -1, drawn?.distance ?? -1, 1e-4);
    assert.equal(hit?.collider?.userData, drawn?.object);
    hits += Number(hit !== null);
  }
  assert.ok(hits > 20, `only ${hits} rays hit`);
}

const topAt = (world: World, x: number) => world.raycast(v(x, 9, 0.1), v(0, -18, 0))?.point.y;

test('sheared, mirrored and flattened nodes collide as they are drawn', () => {
  for (const scale of [v(3, 1, 0.5), v(-3, 1, 2), v(1, -1, 1), v(-1, -2, -1), v(3, 0, 2)]) {
    const [world, root, cone] = [new World(), new THREE.Group(), box()];
    cone.geometry = new THREE.ConeGeometry(1, 2, 5) as never;
    cone.rotation.set(0.4, 0.7, 2.9);
    root.add(cone, box().translateX(1.5)).scale.copy(scale);
    root.rotation.y = 2.5;
    world.addObject(root);
    if (scale.y !== 0) assertAsDrawn(world, root);
    else near(topAt(world, 0), 0);
  }
});

test('instances share a shape, and follow their matrices and count', () => {
  const world = new World();
  const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(), sides, 4);
  const place = (at: number, x: number, size: number) =>
    crates.setMatrixAt(at, new THREE.Matrix4().makeScale(size, size, size).setPosition(x, 0, 0));
  [-2, 0, 2, 4].forEach((x, at) => place(at, x, at === 3 ? 0 : 1));
  crates.rotation.x = 0.3;
  const added = world.addObject(crates);
  assert.equal(added.colliders.length, 3);
  assertAsDrawn(world, crates);
  place(0, -3, 2);
  crates.count = 2;
  added.sync({ teleport: true });
  assert.equal(world.colliders.length, 2);
  assertAsDrawn(world, crates);
});

test('a batch collides without its deleted instances', () => {
  const world = new World();
  const batch = new THREE.BatchedMesh(8, 200, 200, sides);
  const forms = [1, 3].map((height) => batch.addGeometry(new THREE.BoxGeometry(1, height, 1)));
  for (const x of [0, 2, 4]) {
    const instance = batch.addInstance(forms[x / 4 === 1 ? 1 : 0] ?? 0);
    batch.setMatrixAt(instance, new THREE.Matrix4().setPosition(x, 0, 0));
  }
  batch.deleteInstance(1);
  world.addObject(batch);
  assert.deepEqual(
    [0, 2, 4].map((x) => topAt(world, x)),
    [0.5, undefined, 1.5],
  );
});

test('skinned meshes take their pose, and keep their collider while they only move', () => {
  const [world, geometry] = [new World(), new THREE.BoxGeometry(4, 1, 1, 4)];
  const { count } = geometry.attributes.position ?? { count: 0 };
  const bonesOf = (at: number) => [
    Number((geometry.attributes.position?.getX(at) ?? 0) > 0),
    0,
    0,
    0,
  ];
  const each = (values: (at: number) => number[]) => [...Array(count).keys()].flatMap(values);
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(each(bonesOf), 4));
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      each(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const [arm, shoulder, elbow] = [
    new THREE.SkinnedMesh(geometry, sides),
    new THREE.Bone(),
    new THREE.Bone(),
  ];
  arm.add(shoulder.add(elbow));
  arm.bind(new THREE.Skeleton([shoulder, elbow]));
  elbow.rotation.z = 0.6;
  const added = world.addObject(arm);
  assertAsDrawn(world, arm);
  const [collider] = added.colliders;
  arm.position.y = 0.3;
  added.sync({ teleport: true });
  assert.equal(added.colliders[0], collider);
  elbow.rotation.z = -0.6;
  added.sync({ teleport: true });
  assert.equal(added.colliders[0]?.key, collider?.key);
  assertAsDrawn(world, arm);
});

test('morphs count, for a mesh and for each instance', () => {
  const geometry = new THREE.BoxGeometry();
  geometry.morphAttributes.position = [new THREE.BoxGeometry(1, 5, 1).getAttribute('position')];
  const [world, mesh] = [new World(), new THREE.Mesh(geometry)];
  const many = new THREE.InstancedMesh(geometry, sides, 2);
  for (const at of [0, 1]) {
    mesh.morphTargetInfluences = [at];
    many.setMorphAt(at, mesh);
    many.setMatrixAt(at, new THREE.Matrix4().setPosition(2 + 2 * at, 0, 0));
  }
  mesh.morphTargetInfluences = [0.5];
  world.addObject(new THREE.Group().add(mesh, many));
  assert.deepEqual(
    [0, 2, 4].map((x) => topAt(world, x)),
    [1.5, 0.5, 2.5],
  );
});

test('a moving node carries its rider, sheared or not, and also while it changes', () => {
  for (const stretch of [1, 2]) {
    const [world, root, lift] = [new World(), new THREE.Group(), box(4, 1, 4)];
    lift.rotation.y = 0.5;
    root.add(lift).scale.x = stretch;
    const added = world.addObject(root);
    const hero = world.addCharacter({ position: v(0, 0.5 + SKIN, 0) });
    hero.walk({}, DT);
    for (let tick = 1; tick <= 60; tick++) {
      root.position.set(tick / 30, tick / 60, 0);
      if (tick === 30) lift.geometry = new THREE.BoxGeometry(5, 1, 5);
      added.sync();
      walk(world, hero, {}, 1);
    }
    near(hero.position.x, 2);
    near(hero.position.y, 1.5 + SKIN);
  }
});

test('nodes come and go, and the options choose among them', () => {
  const [world, root, lod] = [new World(), new THREE.Group(), new THREE.LOD()];
  const [pond, leaf, part] = [box(), box(), box()];
  part.geometry.setDrawRange(12, 6);
  lod.addLevel(part, 0).addLevel(box(9, 9, 9), 50).position.x = 4;
  root.add(pond, leaf, lod, new THREE.Mesh(), new THREE.Points(new THREE.BoxGeometry()));
  const added = world.addObject(root, {
    collider: (mesh) => mesh !== leaf && { role: mesh === pond ? 'water' : 'solid' },
  });
  const roles = () => world.colliders.map((collider: Collider) => collider.role);
  assert.deepEqual(roles(), ['water', 'solid']);
  near(world.raycast(v(4, -9, 0.1), v(0, 18, 0))?.point.y, 0.5);
  root.remove(pond).add(box());
  added.sync();
  assert.deepEqual(roles(), ['solid', 'solid']);
  added.destroy();
  assert.deepEqual(roles(), []);
});

test('a bad mesh is named, and nothing is left behind', () => {
  const [world, bad] = [new World(), box()];
  bad.name = 'Rock';
  bad.position.x = NaN;
  refuses(() => world.addObject(new THREE.Group().add(box(), bad)), /finite.*"Rock"/);
  assert.equal(world.colliders.length, 0);
});

test('a collider takes a matrix', () => {
  const world = new World();
  const turned = (angle: number, x: number, y: number, z: number) =>
    new THREE.Matrix4()
      .makeRotationAxis(new THREE.Vector3(1, 2, 3).normalize(), angle)
      .scale(new THREE.Vector3(x, y, z));
  const ball = world.addCollider({
    shape: { type: 'sphere', radius: 1 },
    matrix: turned(3, -2, 2, 2),
  });
  near(world.closestPoint(v(0, 5, 0), 9)?.distance, 3);
  for (let angle = 0; angle < 7; angle += 0.25) {
    ball.teleport({ matrix: Float32Array.from(turned(angle, 3, 3, 3).elements) });
    const { x, y, z, w } = ball.pose.rotation;
    const expected = new THREE.Quaternion().setFromRotationMatrix(turned(angle, 1, 1, 1));
    near(Math.abs(expected.dot(new THREE.Quaternion(x, y, z, w))), 1);
  }
  near(world.closestPoint(v(0, 5, 0), 9)?.distance, 2, 1e-5);
  ball.scale = v(1, 0.9999999999999999, 1);

  const shear = new THREE.Matrix4().makeShear(1, 0, 0, 0, 0, 0).setPosition(10, 0, 0);
  refuses(() => ball.moveTo({ matrix: shear }), /shear/);
  refuses(
    () => world.addCollider({ shape: { type: 'sphere', radius: 1 }, matrix: shear }),
    /sheared/,
  );
  refuses(() => ball.moveTo({ matrix: shear.clone().transpose() }), /translation at 12/);
  refuses(() => ball.moveTo({ matrix: shear, position: v(0, 0, 0) }), /position must be left out/);
  world.addCollider({ shape: { type: 'box', half: v(1, 1, 1) }, matrix: shear });
  near(topAt(world, 10.5), 1.5);
  world.addCollider({
    shape: { type: 'wedge', half: v(1, 1, 1) },
    matrix: shear.setPosition(20, 0, 0),
  });
  near(topAt(world, 20.5), 1);
});
