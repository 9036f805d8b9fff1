import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { GCProfiler, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

import { DT, v, WALL, yard } from './support.js';

/** How many bytes some work allocates on JavaScript's heap, whether collected since or not. */
function garbageOf(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  let bytes = -getHeapStatistics().used_heap_size;
  work();
  bytes += getHeapStatistics().used_heap_size;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes;
}

test('moving characters makes no garbage once it is compiled', () => {
  const { world, hero } = yard();
  world.addCollider(WALL);
  const mover = world.addCharacter();
  const input = { wish: v(0.5, 0, 0), jump: true };
  const commands = [{ character: world.addCharacter(), wish: input.wish }];
  const down = v(0, -0.5, 0);
  const tick = () => {
    world.advance(DT);
    hero.walk(input, DT);
    mover.move(down, DT);
    world.stepCrowd(commands, DT);
  };
  const ticks = 10_000;
  const round = () => {
    for (let count = 0; count < ticks; count++) tick();
  };
  // The optimiser works on another thread, so how many rounds it needs is not known.
  let least = Infinity;
  for (let rounds = 0; rounds < 60 && least >= ticks; rounds++)
    least = Math.min(least, garbageOf(round));
  assert.ok(least < ticks, `${least / ticks} bytes a tick`);
});

test('disposed worlds give their memory back', () => {
  const heights = new Float32Array(250 * 250);
  const cycle = (count: number) => {
    for (let index = 0; index < count; index++) {
      const { world, hero } = yard();
      world.addCollider({ shape: { type: 'heightfield', heights, columns: 250, rows: 250 } });
      world.stepCrowd([{ character: hero }], DT);
      world.dispose();
    }
    return process.memoryUsage().external;
  };
  const before = cycle(5);
  assert.ok(cycle(100) - before < 10 * heights.byteLength);
});

test('callbacks go with their shapes, and no sooner', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  const { world } = yard();
  const bounds = { min: v(-1, -1, -1), max: v(1, 1, 1) };
  const held: WeakRef<object>[] = [];
  const watched = <Callback extends object>(callback: Callback) => {
    held.push(new WeakRef(callback));
    return callback;
  };
  const living = async () => {
    await setImmediate();
    collect();
    return held.filter((callback) => callback.deref()).length;
  };
  const add = () => {
    const grid = world.createVoxels({ read: watched(() => 1), ...bounds });
    const field = { type: 'sdf', distance: watched(() => 1), bounds } as const;
    for (const shape of [grid, field]) world.addCollider({ shape });
    grid.release();
    world.addSource({ gather: watched(() => undefined) });
    assert.throws(() => world.createVoxels({ read: watched(() => 1), cell: -1 }));
  };
  add();
  assert.equal(await living(), 3);
  for (const collider of world.colliders) collider.destroy();
  assert.equal(await living(), 0);
});
