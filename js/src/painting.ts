import { requireFunction } from './runtime/arguments.js';
import { guarded } from './runtime/callbacks.js';
import { readString, type Ptr } from './runtime/memory.js';
import type { Painter, Space } from './types.js';

/** A painter as C calls it. */
export function paintingCallbacks<S extends Space, Target>(
  painter: Painter<S>,
  Vector: { readInto(at: Ptr<Target>, out: S['vector']): S['vector'] },
  uniform: (value: number) => S['vector'],
) {
  requireFunction((painter as { line?: unknown } | undefined)?.line, 'painter.line');
  const [start, end] = [uniform(0), uniform(0)];
  return {
    line: (_: unknown, from: Ptr<Target>, to: Ptr<Target>, colour: number) =>
      guarded(
        () => painter.line(Vector.readInto(from, start), Vector.readInto(to, end), colour),
        undefined,
      ),
    text: (_: unknown, at: Ptr<Target>, text: Ptr<'char'>) =>
      guarded(() => painter.text?.(Vector.readInto(at, start), readString(text)), undefined),
  };
}
