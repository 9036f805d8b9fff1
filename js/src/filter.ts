import type { Core } from './core.js';
import * as c from './generated/c.js';
import { onlyKnown, requireArray, requireFunction } from './runtime/arguments.js';
import { guarded, lend, type Context } from './runtime/callbacks.js';
import type { Callbacks } from './runtime/instance.js';
import { arrayOf, NULL, type Ptr } from './runtime/memory.js';
import { readOwner } from './surfaces.js';
import type { Filter, Space } from './types.js';

const FILTER_KEYS = [
  ...['mask', 'ignore', 'ignoreCharacter', 'sensors', 'characters'],
  ...['roles', 'accept', 'roleOf'],
];

function callbacksOf<S extends Space>(core: Core<S>, { accept, roleOf }: Filter<S>): Callbacks {
  return {
    accept: (_, owner) => guarded(() => (accept?.(readOwner(core, owner)) ? 1 : 0), 1),
    role_of: (_, grid, material, role) =>
      guarded(() => {
        const present = c.Role.name(role);
        const answer = roleOf?.(material, present, readOwner(core, grid)) ?? present;
        return c.Role.value(answer, 'the result of roleOf');
      }, role),
  };
}

/** Writes a filter over the defaults at `at`. Returns the context of its callbacks, or NULL. */
export function writeFilter<S extends Space>(
  core: Core<S>,
  at: Ptr<'Filter'>,
  filter: Filter<S>,
  register: (callbacks: Callbacks) => Context,
): Context {
  onlyKnown(filter, FILTER_KEYS, 'filter');
  const { mask, sensors, characters, ignoreCharacter, accept, roleOf } = filter;
  if (accept !== undefined) requireFunction(accept, 'accept');
  if (roleOf !== undefined) requireFunction(roleOf, 'roleOf');
  const ignored = requireArray(filter.ignore ?? [], 'ignore');
  const ignore = ignored.map((collider) => core.idOf(collider, 'collider', 'ignore'));
  const roles = Object.entries(filter.roles ?? {}).map(([material, role]) => ({
    material: Number(material),
    role,
  }));
  c.Filter.write(at, {
    ...{ mask, sensors, characters },
    ignore: arrayOf(c.ColliderId, ignore, 'ignore'),
    ignoreCount: ignore.length,
    ignoreCharacter: ignoreCharacter && core.idOf(ignoreCharacter, 'character', 'ignoreCharacter'),
    roles: arrayOf(c.MaterialRole, roles, 'roles'),
    roleCount: roles.length,
  });
  if (!accept && !roleOf) return NULL;
  const context = register(callbacksOf(core, filter));
  c.Filter.write(at, { context });
  c.jsHookFilter(at, accept !== undefined, roleOf !== undefined);
  return context;
}

/** A filter for one query. */
export function queryFilter<S extends Space>(core: Core<S>, filter?: Filter<S>): Ptr<'Filter'> {
  if (!filter) return NULL;
  const at = c.Filter.of({});
  writeFilter(core, at, filter, lend);
  return at;
}
