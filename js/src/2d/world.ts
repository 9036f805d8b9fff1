import * as c from '../generated/c.js';
import { onlyKnown } from '../runtime/arguments.js';
import { Grid } from '../shape.js';
import { BaseWorld } from '../world.js';
import { backend2D } from './backend.js';
import type { Space2D } from './types.js';

export interface TileOptions {
  /** The size of a tile; 1 by default. */
  cell?: number | c.Vec2D;
  /** If above 0, the material of every tile that has not been set or filled yet. */
  unloaded?: number;
}

/** A 2D world. Y may point up or down, and lengths may be in any unit. */
export class World2D extends BaseWorld<Space2D> {
  constructor() {
    super(backend2D);
  }

  /** Makes an empty tile map. It is a shape: give it to `addCollider`. */
  createTiles(options: TileOptions = {}): Grid<Space2D> {
    onlyKnown(options, ['cell', 'unloaded']);
    const { core } = this;
    const { cell = 1, unloaded } = options;
    const sizes = typeof cell === 'number' ? backend2D.uniform(cell) : cell;
    return new Grid(core, (id) =>
      c.shapeTiles2D(core.world, c.TilesDef2D.of({ cell: sizes, unloaded }), id),
    );
  }
}
