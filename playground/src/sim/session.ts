import type { Level } from '../levels/level.js';
import { Actor } from './actor.js';
import { Body } from './body.js';
import type { Edit } from './scene.js';
import { createWorld, type EitherWorld } from './space.js';

export const DT = 1 / 60;

/** Recording stops here, so that a page left open does not fill the memory. */
const MAX_STRETCHES = 300_000;

/** One play of a level. Each tick makes the calls of `amble run`, in its order, and is recorded. */
export class Session {
  readonly world: EitherWorld;
  readonly bodies: Body[];
  readonly actors: Actor[];
  readonly player: Actor;
  readonly edits: (Edit & { tick: number })[] = [];
  tick = 0;
  recordedTicks = 0;
  /** How long the last tick took to move all the characters. */
  crowdMilliseconds = 0;
  /** Hears of each edit once it has been made. */
  onEdit?: (body: Body, edit: Edit) => void;
  readonly #commands: Actor['command'][];
  readonly #movable: Body[];
  readonly #waitingEdits: Edit[] = [];
  #stretches = 0;

  constructor(readonly level: Level) {
    this.world = createWorld(level.dimensions);
    try {
      this.bodies = level.props.map((prop) => new Body(this.world, prop));
      this.player = new Actor(this.world, level.player);
      this.actors = [
        this.player,
        ...(level.crowd ?? []).map((each) => new Actor(this.world, each)),
      ];
    } catch (error) {
      this.world.dispose();
      throw error;
    }
    this.#commands = this.actors.map((actor) => actor.command);
    this.#movable = this.bodies.filter(({ prop }) => prop.cycle ?? prop.mass);
  }

  body(name: string): Body {
    const body = this.bodies.find(({ prop }) => prop.name === name);
    if (!body) throw new Error(`the level has no collider named ${name}`);
    return body;
  }

  /** Makes an edit on the next tick. */
  edit(edit: Edit): void {
    this.#waitingEdits.push(edit);
  }

  respawn(): void {
    this.player.change({ teleport: this.level.player.position });
  }

  step(): void {
    this.level.rules?.(this);
    if (this.player.character.position.y < (this.level.bottom ?? -Infinity)) this.respawn();
    if (this.#stretches < MAX_STRETCHES) this.#record();

    for (const edit of this.#waitingEdits.splice(0)) {
      const body = this.body(edit.collider);
      body.apply(edit);
      this.onEdit?.(body, edit);
    }
    for (const body of this.#movable) body.move(this.tick, DT);
    this.world.advance(DT);
    for (const actor of this.actors) actor.applyChange();
    const start = performance.now();
    this.world.stepCrowd(this.#commands, DT);
    this.crowdMilliseconds = performance.now() - start;
    for (const { character } of this.actors) {
      for (const push of character.pushes) {
        (push.collider?.userData as Body | undefined)?.push(push.displacement);
      }
    }
    this.tick++;
  }

  dispose(): void {
    this.world.dispose();
  }

  #record(): void {
    const tick = ++this.recordedTicks;
    this.edits.push(...this.#waitingEdits.map((edit) => ({ tick, ...edit })));
    for (const actor of this.actors) this.#stretches += actor.record();
  }
}
