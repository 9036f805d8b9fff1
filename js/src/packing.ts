/** States for the network. Those of 2D and 3D characters have one form. */
import * as c from './generated/c.js';
import { requireLength } from './runtime/arguments.js';
import { beginCall, bytes, NULL } from './runtime/memory.js';
import { saved, savedIn } from './saving.js';

function stateIn(state: Uint8Array, name: string) {
  requireLength(state, c.State.byteSize, name);
  return savedIn(state);
}

/** A state from `getState`, without loss, as its differences from one that the receiver has too. */
export function packState(state: Uint8Array, base?: Uint8Array): Uint8Array<ArrayBuffer> {
  beginCall();
  const [stateAt, baseAt] = [stateIn(state, 'state'), base ? stateIn(base, 'base') : NULL];
  return saved((...room) => c.statePack(stateAt, baseAt, ...room));
}

/** Checks and reads what `packState` wrote, against the same base. */
export function unpackState(data: Uint8Array, base?: Uint8Array): Uint8Array<ArrayBuffer> {
  beginCall();
  const state = c.State.scratch();
  c.stateUnpack(savedIn(data), data.byteLength, base ? stateIn(base, 'base') : NULL, state);
  return bytes().slice(state, state + c.State.byteSize);
}
