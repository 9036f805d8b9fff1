import * as c from '../generated/c.js';
import { throwHeldError } from './callbacks.js';
import { AmbleError } from './error.js';
import { NULL, readString, type Ptr } from './memory.js';

export const camelCase = (name: string) =>
  name.replace(/_(.)/g, (_, next: string) => next.toUpperCase());

/** The library's error, with the field spelt as it is in JavaScript. */
function errorAt(status: Ptr<'Error'>): AmbleError {
  const { code, field, message } = c.Error.read(status);
  const name = readString(field);
  return new AmbleError(code, camelCase(name), readString(message).replace(name, camelCase(name)));
}

export function check(status: Ptr<'Error'>): void {
  throwHeldError();
  if (status !== NULL) throw errorAt(status);
}
