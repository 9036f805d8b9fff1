/** The triangles that a three.js mesh draws. This imports nothing from three.js, and so names the
 * parts of its classes that it reads. */
import type { Vec3 } from '../generated/c.js';

export interface Matrix4Like {
  readonly elements: number[];
  clone(): Matrix4Like;
  multiplyMatrices(a: never, b: never): Matrix4Like;
}

/** A three.js Object3D. */
export interface ObjectLike {
  readonly id: number;
  readonly name: string;
  readonly children: readonly ObjectLike[];
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): unknown;
  updateMatrixWorld(force: boolean): void;
}

interface Versioned {
  readonly version?: number;
  /** The buffer of an interleaved attribute. */
  readonly data?: Versioned;
  readonly count: number;
  getX(index: number): number;
}

interface Range {
  readonly start: number;
  readonly count: number;
}

/** A Mesh, with the members of its subclasses. */
export interface Mesh extends ObjectLike {
  readonly matrixWorld: Matrix4Like;
  readonly position: { clone(): Vec3 };
  readonly geometry: {
    readonly id: number;
    readonly attributes: { readonly position?: Versioned };
    readonly morphAttributes: { readonly position?: readonly unknown[] };
    readonly index: Versioned | null;
    readonly drawRange: Range;
  };
  morphTargetInfluences?: number[];
  getVertexPosition(index: number, target: Vec3): Vec3;

  readonly skeleton?: { readonly bones: readonly ObjectLike[] };
  readonly bindMatrixInverse: Matrix4Like;

  readonly isInstancedMesh?: boolean;
  readonly count: number;
  readonly morphTexture?: object | null;
  getMatrixAt(instance: number, target: Matrix4Like): void;
  getMorphAt(instance: number, target: { morphTargetInfluences?: number[] }): void;

  readonly isBatchedMesh?: boolean;
  readonly instanceCount: number;
  readonly maxInstanceCount: number;
  getGeometryIdAt(instance: number): number;
  getGeometryRangeAt(geometry: number): Range;
}

/** Triangles in a mesh's own frame. */
export interface Form {
  /** The same for all that may share a shape. */
  readonly name: string;
  /** Changes whenever the triangles do. */
  readonly signature: readonly unknown[];
  /** Three corners a triangle. */
  read(): Float32Array | Float64Array;
}

export const product = (out: Matrix4Like, a: object, b: object) =>
  out.multiplyMatrices(a as never, b as never);

function corners(mesh: Mesh, { start, count }: Range): Float32Array | Float64Array {
  const { attributes, index } = mesh.geometry;
  const drawn = Math.min(count, ((index ?? attributes.position)?.count ?? 0) - start);
  const values = new Float64Array(9 * Math.floor(Math.max(drawn, 0) / 3));
  const point = mesh.position.clone();
  for (let at = 0, corner = start; at < values.length; at += 3, corner++) {
    mesh.getVertexPosition(index ? index.getX(corner) : corner, point);
    values[at] = point.x;
    values[at + 1] = point.y;
    values[at + 2] = point.z;
  }
  return values.every((value) => Math.fround(value) === value) ? new Float32Array(values) : values;
}

/** In the mesh's frame, so that moving the whole model changes nothing. */
function bonePoses(mesh: Mesh): number[] {
  const relative = mesh.matrixWorld.clone();
  return (mesh.skeleton?.bones ?? []).flatMap((bone) => {
    bone.updateWorldMatrix(true, false);
    return [...product(relative, mesh.bindMatrixInverse, bone.matrixWorld).elements];
  });
}

const versionOf = (attribute?: Versioned | null) => attribute?.version ?? attribute?.data?.version;

/** `instance` matters only where instances differ: in a batch, or by their morphs. */
export function formOf(mesh: Mesh, instance: number): Form {
  const { geometry } = mesh;
  const range = mesh.isBatchedMesh
    ? mesh.getGeometryRangeAt(mesh.getGeometryIdAt(instance))
    : geometry.drawRange;
  const targets = geometry.morphAttributes.position;
  const morphs = {
    morphTargetInfluences: targets?.map((_, at) => mesh.morphTargetInfluences?.[at] ?? 0),
  };
  if (targets && mesh.morphTexture) mesh.getMorphAt(instance, morphs);
  const pose = [...(morphs.morphTargetInfluences ?? []), ...(mesh.skeleton ? bonePoses(mesh) : [])];
  const owner = pose.length > 0 ? ` of ${mesh.id}.${mesh.morphTexture ? instance : 0}` : '';
  const arrays = [geometry.attributes.position, geometry.index];
  return {
    name: `${geometry.id} from ${range.start}${owner}`,
    signature: [...arrays, ...arrays.map(versionOf), range.count, ...pose],
    read() {
      const own = mesh.morphTargetInfluences;
      mesh.morphTargetInfluences = morphs.morphTargetInfluences;
      try {
        return corners(mesh, range);
      } finally {
        mesh.morphTargetInfluences = own;
      }
    },
  };
}

export const sameSignature = (a: Form, b: Form) =>
  a.signature.length === b.signature.length &&
  a.signature.every((part, at) => {
    const other = b.signature[at];
    return part === other || (typeof part === 'number' && Math.abs(part - Number(other)) < 1e-9);
  });

/** The instances of a batch, whose numbers have gaps where some were deleted. */
export function batchInstances(mesh: Mesh): number[] {
  const living: number[] = [];
  for (let id = 0; id < mesh.maxInstanceCount && living.length < mesh.instanceCount; id++) {
    try {
      mesh.getGeometryIdAt(id);
      living.push(id);
    } catch {
      // three.js has no other public way to tell.
    }
  }
  return living;
}
