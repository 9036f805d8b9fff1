/** What each kind of shape looks like. */
import * as THREE from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';

import { range } from '../levels/kit.js';
import type { Prop } from '../levels/level.js';
import type { Numbers, SolidShape } from '../sim/scene.js';
import { placement, vector, type EitherSpace } from '../sim/space.js';
import { fieldGeometry } from './surface-nets.js';

/** 2D shapes are drawn this far to each side of their plane. */
export const PLANAR_HALF_DEPTH = 1;

const ROUND = 48;
const PLANE_SIZE = 1400;
const CHAIN_THICKNESS = 0.15;
/** Just enough to catch the light, so that an edge can be seen. */
const BEVEL = 0.035;
const CREASE = Math.PI / 6;
const Y = new THREE.Vector3(0, 1, 0);
const Z = new THREE.Vector3(0, 0, 1);

export const point = (numbers: Numbers) => new THREE.Vector3().copy(vector(numbers));

export function orientation({ rotation, angle = 0 }: EitherSpace['pose']): THREE.Quaternion {
  if (!rotation) return new THREE.Quaternion().setFromAxisAngle(Z, angle);
  return new THREE.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w).normalize();
}

/** One geometry of positions and normals, from any mix. */
export const merged = (parts: THREE.BufferGeometry[]) =>
  mergeGeometries(
    parts.map((part) => (part.index ? part.toNonIndexed() : part).deleteAttribute('uv')),
  );

function prism(outline: Numbers[]): THREE.BufferGeometry {
  const depths = [-PLANAR_HALF_DEPTH, PLANAR_HALF_DEPTH];
  return new ConvexGeometry(outline.flatMap((corner) => depths.map((z) => point(corner).setZ(z))));
}

function chain(points: Numbers[]): THREE.BufferGeometry {
  const lowered = ([x = 0, y = 0]: Numbers) => [x, y - CHAIN_THICKNESS];
  const links = points.slice(1).map((end, index) => [points[index] ?? end, end]);
  return merged(links.map((link) => prism([...link, ...link.map(lowered)])));
}

function wedge({ x, y, z }: THREE.Vector3): THREE.BufferGeometry {
  const corners = [-z, z].flatMap((side) => [
    [-x, -y, side],
    [x, -y, side],
    [x, y, side],
  ]);
  return new ConvexGeometry(corners.map(point));
}

function heightfield(heights: Numbers[], cell: number): THREE.BufferGeometry {
  const columns = heights[0]?.length ?? 0;
  const points = heights.flatMap((row, k) => row.map((y, i) => point([i * cell, y, k * cell])));
  const corners = range(points.length - columns)
    .filter((at) => at % columns < columns - 1)
    .flatMap((at) => [at, at + columns, at + columns + 1, at, at + columns + 1, at + 1]);
  const geometry = new THREE.BufferGeometry().setFromPoints(points).setIndex(corners);
  geometry.computeVertexNormals();
  return geometry;
}

export function solidGeometry(solid: SolidShape): THREE.BufferGeometry {
  switch (solid.shape) {
    case 'plane': {
      const turn = new THREE.Quaternion().setFromUnitVectors(Z, point(solid.normal).normalize());
      return new THREE.PlaneGeometry(PLANE_SIZE, PLANE_SIZE, 8, 8).applyQuaternion(turn);
    }
    case 'box': {
      const [x = 0, y = 0, z = PLANAR_HALF_DEPTH] = solid.half;
      return new THREE.BoxGeometry(2 * x, 2 * y, 2 * z);
    }
    case 'wedge':
      return wedge(point(solid.half));
    case 'sphere':
      return new THREE.SphereGeometry(solid.radius, 2 * ROUND, ROUND);
    case 'circle': {
      const disc = new THREE.CylinderGeometry(
        solid.radius,
        solid.radius,
        1.98 * PLANAR_HALF_DEPTH,
        ROUND,
      );
      return disc.applyQuaternion(new THREE.Quaternion().setFromUnitVectors(Y, Z));
    }
    case 'capsule':
      return new THREE.CapsuleGeometry(
        solid.radius,
        Math.max(0, solid.height - 2 * solid.radius),
        10,
        24,
      );
    case 'cylinder':
      return new THREE.CylinderGeometry(solid.radius, solid.radius, solid.height, ROUND);
    case 'cone':
      return new THREE.ConeGeometry(solid.radius, solid.height, ROUND);
    case 'ellipsoid':
      return new THREE.SphereGeometry(1, ROUND, ROUND / 2).scale(...point(solid.radii).toArray());
    case 'torus':
      return new THREE.TorusGeometry(solid.major, solid.minor, 20, ROUND).rotateX(Math.PI / 2);
    case 'hull':
      return new ConvexGeometry(solid.points.map(point));
    case 'polygon':
      return prism(solid.points);
    case 'chain':
      return chain(solid.points);
    case 'mesh': {
      const mesh = new THREE.BufferGeometry().setFromPoints(solid.vertices.map(point));
      return toCreasedNormals(mesh.setIndex(solid.triangles.flat()), CREASE);
    }
    case 'heightfield':
      return heightfield(solid.heights, solid.cell);
    case 'sdf':
      return fieldGeometry(solid.values, solid.size, solid.cell);
    case 'compound':
      return merged(
        solid.children.map((child) =>
          solidGeometry(child)
            .applyQuaternion(orientation(placement(child)))
            .translate(...point(child.position ?? []).toArray()),
        ),
      );
  }
}

export function propGeometry(prop: Prop & SolidShape): THREE.BufferGeometry {
  if (prop.look?.shape) return solidGeometry(prop.look.shape);
  if (prop.shape !== 'box' || prop.role === 'water') return solidGeometry(prop);
  if (prop.role === 'ladder') return ladderGeometry(point(prop.half));
  const [x = 0, y = 0, z = PLANAR_HALF_DEPTH] = prop.half;
  return new RoundedBoxGeometry(2 * x, 2 * y, 2 * z, 1, BEVEL);
}

/** Rails and rungs that fill a box about the origin, spaced along its wider side. */
export function ladderGeometry({ x, y, z }: THREE.Vector3): THREE.BufferGeometry {
  const [bar, spacing, width] = [0.08, 1 / 3, Math.max(x, z)];
  const rails = [-width, width].map((side) =>
    new THREE.BoxGeometry(bar, 2 * y, 2 * bar).translate(side, 0, 0),
  );
  const rungs = range(Math.round((2 * y) / spacing)).map((rung) =>
    new THREE.BoxGeometry(2 * width, bar, bar).translate(0, (rung + 0.5) * spacing - y, 0),
  );
  return merged([...rails, ...rungs]).rotateY(z > x ? Math.PI / 2 : 0);
}
