import * as c from './generated/c.js';
import { readString } from './runtime/memory.js';

/** The library's version, as "major.minor.patch". */
export const version = (): string => readString(c.version());

/** Changes whenever the same calls could give other bits. Peers in lockstep must agree on it. */
export const behaviourVersion = (): number => c.behaviourVersion();

/** Runs a small simulation, and throws unless its bits are the known ones. */
export const selfCheck = (): void => c.selfCheck();
