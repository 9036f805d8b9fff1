import type { Core } from '../core.js';
import * as c from '../generated/c.js';
import { integer, onlyKnown, requireFunction } from '../runtime/arguments.js';
import { guarded } from '../runtime/callbacks.js';
import type { Callbacks } from '../runtime/instance.js';
import type { Ptr } from '../runtime/memory.js';
import { Grid } from '../shape.js';
import type { Space3D } from './types.js';

export interface VoxelOptions {
  /** The size of a cell; 1 by default. */
  cell?: number | c.Vec3;
  /** The material of cells that are not loaded; 0, for empty, by default. */
  unloaded?: number;
  /** Reads the game's own storage in place of the grid's. Undefined means not loaded. */
  read?: (x: number, y: number, z: number) => number | undefined;
  /** `read` is asked only for these cells, inclusive; the rest is empty. */
  min?: c.Cell;
  max?: c.Cell;
}

const NOT_LOADED = -1;

function createVoxels(core: Core<Space3D>, options: VoxelOptions, id: Ptr<'ShapeId'>): void {
  onlyKnown(options, ['cell', 'unloaded', 'read', 'min', 'max']);
  const { cell = 1, unloaded, read, min, max } = options;
  const sizes = typeof cell === 'number' ? core.backend.uniform(cell) : cell;
  const def = c.VoxelsDef.of({ cell: sizes, unloaded, min, max });
  if (!read) return c.shapeVoxels(core.world, def, id);
  requireFunction(read, 'read');
  const checked = (material: number | undefined) =>
    material === undefined ? NOT_LOADED : integer(material, 0, 0xffff, 'the result of read');
  const callbacks: Callbacks = {
    read_cell: (_, x, y, z) => guarded(() => checked(read(x, y, z)), NOT_LOADED),
  };
  core.handOver(callbacks, (context) => {
    c.VoxelsDef.write(def, { context });
    c.jsHookVoxels(def);
    c.shapeVoxels(core.world, def, id);
  });
}

/** A block world. Cell (i, j, k) spans i * cell to (i + 1) * cell in the shape's frame. */
export class VoxelGrid extends Grid {
  /** @internal */
  constructor(core: Core<Space3D>, options: VoxelOptions) {
    super(core, (id) => createVoxels(core, options, id));
  }

  /** Reports that `read` now answers differently from `min` to `max`, inclusive. */
  cellsChanged(min: c.CellInit, max: c.CellInit): void {
    c.voxelsChanged(this.core.edit(), this.id, min, max);
  }
}
