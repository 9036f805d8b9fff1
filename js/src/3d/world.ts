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

  /** Lets characters and queries meet another engine's bodies, with no copy of its world. */
  addSource(options: SourceOptions): Source {
    return new Source(this.core, options);
  }
}
