import * as c from './generated/c.js';
import { invalid } from './runtime/error.js';
import { bytes, copyIn, memory, NULL, resultSlot, scratch, type Ptr } from './runtime/memory.js';

type Save = (buffer: Ptr<unknown>, capacity: number, size: Ptr<'size_t'>) => void;

/** Runs one of the library's save functions twice: to measure, and to write. */
export function saved(save: Save): Uint8Array<ArrayBuffer> {
  const sizeAt = resultSlot();
  save(NULL, 0, sizeAt);
  const size = memory().getUint32(sizeAt, true);
  const buffer = scratch(size) as Ptr<unknown>;
  save(buffer, size, sizeAt);
  return bytes().slice(buffer, buffer + size);
}

export function savedIn(data: Uint8Array): Ptr<never> {
  if (!ArrayBuffer.isView(data)) throw invalid('data', 'must be a Uint8Array');
  return copyIn(data);
}

export function hashed(hash: (result: Ptr<'uint64_t'>) => void): bigint {
  const result = resultSlot();
  hash(result);
  return memory().getBigUint64(result, true);
}

/** Runs a call that bakes or loads a shape. */
export function bakedBy(make: (slot: Ptr<'pointer'>) => void): Ptr<'Baked'> {
  const slot = resultSlot();
  make(slot);
  return memory().getInt32(slot, true) as Ptr<'Baked'>;
}

export function addBaked(world: Ptr<'World'>, data: Uint8Array, id: Ptr<'ShapeId'>): void {
  const baked = bakedBy((slot) => c.bakedLoad(NULL, savedIn(data), data.byteLength, slot));
  try {
    c.shapeBaked(world, baked, id);
  } catch (error) {
    c.bakedDestroy(baked);
    throw error;
  }
}
