import type { ErrorCode } from '../generated/c.js';

/** A call was refused, and nothing has changed. The message names the cause. */
export class AmbleError extends Error {
  override readonly name = 'AmbleError';
  /** From `world.restore`: what was saved, and is not in this world. */
  declare missing?: { kind: 'collider' | 'character'; key: number };

  constructor(
    /** The kind of failure. */
    readonly code: ErrorCode,
    /** The argument or option at fault, or an empty string. */
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

/** @internal */
export const invalid = (field: string, rule: string) =>
  new AmbleError('invalid', field, `${field} ${rule}`);
