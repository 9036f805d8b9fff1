import type { ErrorCode } from '../generated/c.js';

/** A call was refused, and nothing has changed. The message names the cause. */
export class AmbleError extends Error {
  override readonly name = 'AmbleError';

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
