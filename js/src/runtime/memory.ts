/** WebAssembly's memory, and scratch room in it for the arguments and results of one call. */
import { AmbleError } from './error.js';
import { wasm } from './instance.js';

/** The address of a C value. The type that it points to exists only at compile time. */
export type Ptr<Target> = number & { readonly target: Target };

export const NULL = 0 as Ptr<never>;

let byteView = new Uint8Array(wasm.memory.buffer);
let dataView = new DataView(wasm.memory.buffer);

/** Growing the memory empties the old views, so never keep one across a call. */
function renewViews(): void {
  byteView = new Uint8Array(wasm.memory.buffer);
  dataView = new DataView(wasm.memory.buffer);
}

export function memory(): DataView {
  if (byteView.length === 0) renewViews();
  return dataView;
}

export function bytes(): Uint8Array<ArrayBuffer> {
  if (byteView.length === 0) renewViews();
  return byteView;
}

export function allocate(size: number): number {
  const address = size < 2 ** 31 ? wasm.amble_js_allocate(Math.max(size, 1)) : NULL;
  if (address !== NULL) return address;
  throw new AmbleError('no_memory', '', `out of memory: no room for ${size} more bytes`);
}

export function free(address: number): void {
  wasm.amble_js_free(address as Ptr<unknown>);
}

const SCRATCH_SIZE = 1 << 16;
const scratchStart = allocate(SCRATCH_SIZE);

/** Below the floors lies what belongs to the calls that are waiting for a callback. */
const arena = { top: scratchStart, floor: scratchStart, cleanupFloor: 0, depth: 0 };
const cleanups: (() => void)[] = [];

/** Starts a call of the package: what the last one left in scratch is given up. */
export function beginCall(): void {
  arena.top = arena.floor;
  while (cleanups.length > arena.cleanupFloor) cleanups.pop()?.();
}

/** A C function that takes or gives structs, as a call of the package. */
export function asCall<Arguments extends unknown[], Result>(run: (...all: Arguments) => Result) {
  return (...all: Arguments): Result => {
    beginCall();
    return run(...all);
  };
}

export function afterCall(cleanup: () => void): void {
  cleanups.push(cleanup);
}

function spill(size: number): number {
  const address = allocate(size);
  afterCall(() => free(address));
  bytes().fill(0, address, address + size);
  return address;
}

/** Zeroed room that lasts until the next call begins. */
export function scratch(size: number): number {
  const start = arena.top;
  if (size > scratchStart + SCRATCH_SIZE - start) return spill(size);
  const end = start + ((size + 7) & ~7);
  const view = memory();
  for (let at = start; at < end; at += 8) view.setFloat64(at, 0, true);
  arena.top = end;
  return start;
}

/** Copies an array into scratch. */
export function copyIn(array: ArrayBufferView): Ptr<never> {
  const address = scratch(array.byteLength);
  bytes().set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
  return address as Ptr<never>;
}

/** The part of a generated struct that writes arrays of it. */
interface ArrayWriter<Target, Value> {
  scratch(count: number): Ptr<Target>;
  item(first: Ptr<Target>, index: number): Ptr<Target>;
  write(at: Ptr<Target>, value: Value, name: string): void;
}

/** Writes an array of structs into scratch. */
export function arrayOf<Target, Value>(
  struct: ArrayWriter<Target, Value>,
  values: readonly NoInfer<Value>[],
  name: string,
): Ptr<Target> {
  const first = struct.scratch(values.length);
  values.forEach((value, index) => struct.write(struct.item(first, index), value, name));
  return first;
}

/** Room for one number, flag or pointer that a function puts out. */
export const resultSlot = () => scratch(8) as Ptr<never>;

export function readString(address: Ptr<'char'>): string {
  return new TextDecoder().decode(bytes().subarray(address, bytes().indexOf(0, address)));
}

export const insideCallback = () => arena.depth > 0;

/** Runs a callback, which may make calls of its own, without disturbing the call that asked. */
export function nested<Result>(run: () => Result): Result {
  const { top, floor, cleanupFloor } = arena;
  arena.floor = top;
  arena.cleanupFloor = cleanups.length;
  arena.depth++;
  try {
    return run();
  } finally {
    beginCall();
    arena.floor = floor;
    arena.cleanupFloor = cleanupFloor;
    arena.depth--;
  }
}
