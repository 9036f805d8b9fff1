import type { At, CommandFields } from './backend.js';
import type { Core } from './core.js';
import * as c from './generated/c.js';
import { onlyKnown, requireArray } from './runtime/arguments.js';
import { allocate, bytes, free, NULL } from './runtime/memory.js';
import type { Command, Space } from './types.js';

const COMMAND_KEYS = ['character', 'move', ...c.Input.keys];

/** Moves a crowd with one call into WebAssembly, through room that is kept from tick to tick. */
export class CrowdStepper<S extends Space> {
  readonly #core: Core<S>;
  readonly #still: S['vector'];
  readonly #fields: CommandFields<S>;
  /** The commands, followed by the results. */
  #room: number = NULL;
  #capacity = 0;

  constructor(core: Core<S>) {
    this.#core = core;
    this.#still = core.backend.uniform(0);
    const character = { index: 0, generation: 0 };
    this.#fields = { character, moveOnly: false, displacement: this.#still, input: {} };
  }

  step(commands: readonly Command<S>[], dt: number): void {
    const { backend } = this.#core;
    const world = this.#core.edit();
    this.#reserve(requireArray(commands, 'commands').length);
    const first = this.#room as At<S, 'Command'>;
    const end: number = backend.Command.item(first, commands.length);
    const results = end as At<S, 'WalkResult'>;
    bytes().fill(0, first, end);
    let command = first;
    for (const given of commands) {
      this.#write(command, given);
      command = backend.Command.item(command, 1);
    }
    backend.crowdStep(world, first, commands.length, dt, NULL, results);
    let result = results;
    for (const { character } of commands) {
      const next = backend.WalkResult.item(result, 1);
      bytes().copyWithin(character.walkReport(), result, next);
      result = next;
    }
  }

  dispose(): void {
    free(this.#room);
    this.#room = NULL;
    this.#capacity = 0;
  }

  #write(at: At<S, 'Command'>, command: Command<S>): void {
    onlyKnown(command, COMMAND_KEYS, 'command');
    const fields = this.#fields;
    fields.character = this.#core.idOf(command.character, 'character', 'character');
    fields.moveOnly = command.move !== undefined;
    fields.displacement = command.move ?? this.#still;
    fields.input = command;
    this.#core.backend.Command.write(at, fields);
  }

  #reserve(count: number): void {
    if (count <= this.#capacity) return;
    const { Command, WalkResult } = this.#core.backend;
    const capacity = Math.max(count, 2 * this.#capacity);
    this.dispose();
    this.#room = allocate(capacity * (Command.byteSize + WalkResult.byteSize));
    this.#capacity = capacity;
  }
}
