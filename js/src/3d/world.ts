import type { ObjectLike } from '../three/forms.js';
import { ObjectColliders, type ObjectOptions } from '../three/tree.js';
import { BaseWorld } from '../world.js';
import { backend3D } from './backend.js';
import { Source, type SourceOptions } from './source.js';
import type { Space3D } from './types.js';
import { VoxelGrid, type VoxelOptions } from './voxels.js';

/** A 3D world: its shapes, colliders and characters. */
export class World extends BaseWorld<Space3D> {
  constructor() {
    super(backend3D);
  }

  /** Makes an empty voxel grid. It is a shape: give it to `addCollider`. */
  createVoxels(options: VoxelOptions = {}): VoxelGrid {
    return new VoxelGrid(this.core, options);
  }

  /** Adds a collider for each mesh and instance in a tree of three.js objects, as it is drawn. */
  addObject<Node extends ObjectLike>(
    root: Node,
    options: ObjectOptions<Node['children'][number]> = {},
  ): ObjectColliders {
    return new ObjectColliders(this, root, options);
  }

  /** Lets characters and queries meet another engine's bodies, with no copy of its world. */
  addSource(options: SourceOptions): Source {
    return new Source(this.core, options);
  }
}
