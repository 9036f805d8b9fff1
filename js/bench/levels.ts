import fs from 'node:fs';
import path from 'node:path';

import { World } from 'amble';
import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

import { BODY, CHARACTERS, randomNumbers, type Level, type Point } from './work.js';

const SPAWN_TRIES = 100_000;

/** Random places on walkable ground with room to stand. */
function findSpawns(vertices: Float32Array, { min, max }: THREE.Box3): Point[] {
  const world = new World();
  world.addCollider({ shape: { type: 'mesh', vertices } });
  const random = randomNumbers(2);
  const within = (axis: keyof Point) => min[axis] + random() * (max[axis] + 1 - min[axis]);
  const spawns: Point[] = [];
  for (let tries = 0; spawns.length < CHARACTERS; tries++) {
    if (tries === SPAWN_TRIES) throw new Error('the level has no room to stand');
    const from = { x: within('x'), y: within('y'), z: within('z') };
    const hit = world.raycast(from, { x: 0, y: min.y - 1 - from.y, z: 0 });
    if (!hit || hit.normal.y < Math.cos(BODY.maxSlope)) continue;
    const feet = { ...hit.point, y: hit.point.y + BODY.stepHeight };
    const position = { ...feet, y: feet.y + BODY.height / 2 };
    const { radius, height } = BODY;
    if (!world.overlaps({ type: 'capsule', position, radius, height })) spawns.push(feet);
  }
  world.dispose();
  return spawns;
}

function levelOf(name: string, parts: THREE.BufferGeometry[]): Level {
  const unindexed = parts.map((part) => (part.index ? part.toNonIndexed() : part));
  const vertices = Float32Array.from(
    unindexed.flatMap((part) => [...part.getAttribute('position').array]),
  );
  const indices = Uint32Array.from({ length: vertices.length / 3 }, (_, index) => index);
  const bounds = new THREE.Box3().setFromArray(vertices);
  return {
    name,
    vertices,
    indices,
    spawns: findSpawns(vertices, bounds),
    bottom: bounds.min.y - 10,
  };
}

function hills(): Level {
  const ground = new THREE.PlaneGeometry(128, 128, 128, 128).rotateX(-Math.PI / 2);
  const points = ground.getAttribute('position');
  for (let index = 0; index < points.count; index++) {
    const [x, z] = [points.getX(index), points.getZ(index)];
    points.setY(index, 3 * Math.sin(x / 7) * Math.cos(z / 9) + 0.5 * Math.sin(x / 2 + z / 3));
  }
  return levelOf('hills', [ground]);
}

/** Walls, pillars and flights of stairs, scattered on a flat floor. */
function ruins(): Level {
  const random = randomNumbers(3);
  const scatter = (parts: THREE.BufferGeometry[]) => {
    const [turn, x, z] = [2 * Math.PI * random(), 70 * random() - 35, 70 * random() - 35];
    return parts.map((part) => part.rotateY(turn).translate(x, 0, z));
  };
  const step = (index: number) =>
    new THREE.BoxGeometry(3, 0.4 * (index + 1), 0.4).translate(0, 0, 0.4 * index);
  const pieces = Array.from({ length: 50 }, () => [
    ...scatter([new THREE.BoxGeometry(6, 6, 0.4)]),
    ...scatter([new THREE.CylinderGeometry(0.5, 0.5, 6, 12)]),
    ...scatter(Array.from({ length: 8 }, (_, index) => step(index))),
  ]);
  const floor = new THREE.PlaneGeometry(90, 90, 20, 20).rotateX(-Math.PI / 2);
  return levelOf('ruins', [floor, ...pieces.flat()]);
}

export const generatedLevels = () => [hills(), ruins()];

export function readLevel(file: string): Level {
  const { children } = new OBJLoader().parse(fs.readFileSync(file, 'utf8'));
  const meshes = children.filter((child): child is THREE.Mesh => child instanceof THREE.Mesh);
  return levelOf(
    path.basename(file),
    meshes.map((mesh) => mesh.geometry),
  );
}
