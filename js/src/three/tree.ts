/** Colliders that follow a tree of three.js objects. */
import { decompose, keepsArea } from '../3d/matrix.js';
import type { World } from '../3d/world.js';
import type { Collider, ColliderSettings } from '../collider.js';
import { isObject, onlyKnown } from '../runtime/arguments.js';
import { AmbleError, invalid } from '../runtime/error.js';
import type { Shape } from '../shape.js';
import {
  batchInstances,
  formOf,
  product,
  sameSignature,
  type Form,
  type Mesh,
  type ObjectLike,
} from './forms.js';

export type MeshSettings = Partial<Omit<ColliderSettings, 'scale'>> & {
  key?: number;
  userData?: unknown;
};

export interface ObjectOptions<Node extends ObjectLike = ObjectLike> {
  /** The settings of a mesh's or an instance's collider, or false for none. Asked once for each. */
  collider?: (mesh: Node, instance: number) => MeshSettings | false | undefined;
}

/** A form, and its shape once a collider has needed that: null if it has no triangles. */
interface SharedForm {
  readonly form: Form;
  shape?: Shape | null;
  seen: number;
}

/** One mesh, or one instance of it. */
interface Entry {
  settings: MeshSettings | false;
  collider?: Collider;
  shared?: SharedForm;
  matrix: number[];
  seen: number;
}

/** Of an LOD's levels only the finest is solid. */
function solidChildren(node: ObjectLike): readonly ObjectLike[] {
  const { levels } = node as { levels?: { object: ObjectLike }[] };
  if (!('isLOD' in node) || !levels) return node.children;
  return node.children.filter((child) => levels.findIndex(({ object }) => object === child) < 1);
}

/** What `world.addObject` made. */
export class ObjectColliders {
  readonly #world: World;
  readonly #root: ObjectLike;
  readonly #choose: ObjectOptions['collider'];
  /** By the mesh's id, then by instance. */
  readonly #entries = new Map<number, Map<number, Entry>>();
  readonly #forms = new Map<string, SharedForm>();
  #pass = 0;
  #destroyed = false;

  /** @internal */
  constructor(world: World, root: ObjectLike, options: ObjectOptions) {
    if (!isObject(root) || !('isObject3D' in root))
      throw invalid('root', 'must be a three.js Object3D');
    onlyKnown(options, ['collider']);
    this.#world = world;
    this.#root = root;
    this.#choose = options.collider;
    try {
      this.sync();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** The `userData` of each is its mesh, unless the options gave another. */
  get colliders(): Collider[] {
    const entries = [...this.#entries.values()].flatMap((instances) => [...instances.values()]);
    return entries.flatMap(({ collider }) => collider ?? []);
  }

  /**
   * Follows meshes that moved, changed, came or went. Call it before `world.advance`, over which
   * those that moved carry and push characters. With `teleport` they are just put there.
   */
  sync({ teleport = false } = {}): void {
    if (this.#destroyed) throw new AmbleError('stale_id', '', 'these colliders were destroyed');
    this.#pass++;
    this.#root.updateWorldMatrix(true, false);
    this.#root.updateMatrixWorld(true);
    const nodes = [this.#root];
    for (const node of nodes) {
      for (const child of solidChildren(node)) nodes.push(child);
      // Wide lines are meshes too, whose shape only a shader knows.
      if (!('isMesh' in node) || 'isLineSegments2' in node) continue;
      try {
        this.#syncMesh(node as unknown as Mesh, teleport);
      } catch (error) {
        if (error instanceof AmbleError) error.message += `, in the mesh "${node.name}"`;
        throw error;
      }
    }
    this.#dropUnseen();
  }

  /** Takes all of them out of the world. */
  destroy(): void {
    this.#pass++;
    this.#dropUnseen();
    this.#destroyed = true;
  }

  #syncMesh(mesh: Mesh, teleport: boolean): void {
    if (!mesh.isInstancedMesh && !mesh.isBatchedMesh) {
      return this.#syncInstance(
        mesh,
        0,
        this.#share(formOf(mesh, 0)),
        mesh.matrixWorld.elements,
        teleport,
      );
    }
    const alike = !mesh.isBatchedMesh && !mesh.morphTexture;
    const common = alike ? this.#share(formOf(mesh, 0)) : undefined;
    const matrix = mesh.matrixWorld.clone();
    for (const instance of mesh.isBatchedMesh ? batchInstances(mesh) : Array(mesh.count).keys()) {
      mesh.getMatrixAt(instance, matrix);
      const { elements } = product(matrix, mesh.matrixWorld, matrix);
      this.#syncInstance(
        mesh,
        instance,
        common ?? this.#share(formOf(mesh, instance)),
        elements,
        teleport,
      );
    }
  }

  #share(form: Form): SharedForm {
    let shared = this.#forms.get(form.name);
    if (!shared || !sameSignature(shared.form, form)) {
      shared?.shape?.release();
      shared = { form, seen: 0 };
      this.#forms.set(form.name, shared);
    }
    shared.seen = this.#pass;
    return shared;
  }

  #entryOf(mesh: Mesh, instance: number): Entry {
    const instances = this.#entries.get(mesh.id) ?? new Map<number, Entry>();
    let entry = instances.get(instance);
    if (!entry) {
      const settings = this.#choose?.(mesh, instance) ?? {};
      entry = { settings: settings && { userData: mesh, ...settings }, matrix: [], seen: 0 };
      this.#entries.set(mesh.id, instances.set(instance, entry));
    }
    entry.seen = this.#pass;
    return entry;
  }

  #syncInstance(
    mesh: Mesh,
    instance: number,
    shared: SharedForm,
    matrix: number[],
    teleport: boolean,
  ): void {
    const entry = this.#entryOf(mesh, instance);
    const sameForm = entry.shared === shared;
    if (!entry.settings || (sameForm && matrix.every((value, at) => value === entry.matrix[at])))
      return;
    const parts = decompose(matrix);
    const before = entry.collider && structuredClone(entry.collider.pose);
    if (!sameForm || !entry.collider?.canFollow(parts) || !keepsArea(matrix)) {
      this.#rebuild(entry, shared, matrix, parts.scale !== undefined);
      // A new collider starts where the old one was, so that it still carries its riders.
      if (before && !teleport) entry.collider?.teleport(before);
    }
    if (before) entry.collider?.[teleport ? 'teleport' : 'moveTo']({ matrix });
    entry.shared = shared;
    entry.matrix = [...matrix];
  }

  /** It keeps its key and whatever the game has set. */
  #rebuild(entry: Entry, shared: SharedForm, matrix: number[], canShare: boolean): void {
    if (entry.collider) {
      const { settings, key, userData } = entry.collider;
      entry.settings = { ...settings, scale: undefined, key, userData } as MeshSettings;
      entry.collider.destroy();
      entry.collider = undefined;
    }
    if (shared.shape === null || !keepsArea(matrix)) return;
    const vertices = canShare && shared.shape ? undefined : shared.form.read();
    if (vertices?.length === 0) {
      shared.shape = null;
      return;
    }
    const own = { type: 'mesh', vertices: vertices ?? [] } as const;
    const shape = canShare ? (shared.shape ??= this.#world.createShape(own)) : own;
    entry.collider = this.#world.addCollider({
      ...(entry.settings as MeshSettings),
      shape,
      matrix,
    });
  }

  #dropUnseen(): void {
    for (const [id, instances] of this.#entries) {
      for (const [instance, { collider, seen }] of instances) {
        if (seen === this.#pass) continue;
        instances.delete(instance);
        collider?.destroy();
      }
      if (instances.size === 0) this.#entries.delete(id);
    }
    for (const [name, { shape, seen }] of this.#forms) {
      if (seen === this.#pass) continue;
      this.#forms.delete(name);
      shape?.release();
    }
  }
}
