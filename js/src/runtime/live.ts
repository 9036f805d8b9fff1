/** Objects whose properties read and write a C struct in place. */
import type { FieldLayout } from '../backend.js';
import * as c from '../generated/c.js';
import { invalid } from './error.js';

interface Accessors {
  fields: readonly FieldLayout[];
  get: Partial<Record<string, (at: never) => unknown>>;
  set?: Partial<Record<string, (at: never, value: never) => void>>;
}

/** The structs that are live inside another. */
const NESTED: Partial<Record<string, Accessors>> = { Vec3: c.Vec3, SurfaceDef: c.SurfaceDef };

/** Fields that are pointers or have a struct of another kind are left out. */
export function live(struct: Accessors, address: () => number, writable = true): object {
  const view = {};
  for (const { key, type } of struct.fields) {
    const nested = NESTED[type];
    const read = () => struct.get[key]?.(address() as never);
    if (!nested && /^(Ptr|bigint\[|Pose$|SurfacePart$|CharacterId$)/.test(type)) continue;
    const inner = nested && live(nested, read as () => number, writable);
    Object.defineProperty(view, key, {
      enumerable: true,
      get: inner ? () => inner : read,
      set(value: unknown) {
        if (!writable) throw invalid(key, 'cannot be changed here');
        struct.set?.[key]?.(address() as never, value as never);
      },
    });
  }
  return Object.seal(view);
}
