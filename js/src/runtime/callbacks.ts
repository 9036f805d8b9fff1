/** Hands JavaScript callbacks to C. An exception must not unwind through C, which would leave a
 * move half done, so it is held until the call has returned. */
import { callbacksByContext, type Callbacks } from './instance.js';
import { afterCall, nested, type Ptr } from './memory.js';

export type Context = Ptr<unknown>;

const unusedContexts: Context[] = [];
let held: { error: unknown } | undefined;

/** Registers callbacks until `forget`. */
export function keep(callbacks: Callbacks): Context {
  const context = unusedContexts.pop() ?? ((callbacksByContext.size + 1) as Context);
  callbacksByContext.set(context, callbacks);
  return context;
}

export function forget(context: Context): void {
  if (callbacksByContext.delete(context)) unusedContexts.push(context);
}

/** Registers callbacks for the present call. */
export function lend(callbacks: Callbacks): Context {
  const context = keep(callbacks);
  afterCall(() => forget(context));
  return context;
}

/** Runs a user's callback. Once one has thrown, the rest of the call gets `fallback`. */
export function guarded<Result>(run: () => Result, fallback: Result): Result {
  if (held) return fallback;
  try {
    return nested(run);
  } catch (error) {
    held = { error };
    return fallback;
  }
}

export function throwHeldError(): void {
  if (!held) return;
  const { error } = held;
  held = undefined;
  throw error;
}
