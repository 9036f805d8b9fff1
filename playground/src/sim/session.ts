import type { Vec3 } from 'amble';

import type { Level, Start } from '../levels/level.js';
import { Actor, type Traits } from './actor.js';
import { Body } from './body.js';
import { Race } from './race.js';
import type { Edit } from './scene.js';
import { createWorld, NORTH, toVector3, type EitherWorld } from './space.js';

export const DT = 1 / 60;

/** Recording stops here, so that a page left open does not fill the memory. */
const MAX_STRETCHES = 300_000;

/** Moving colliders may squeeze the player for this long before it starts again. */
const MAX_CRUSHED_TICKS = 6;

const UPRIGHT = { x: 0, y: 1, z: 0 };

/** One play of a level. Each tick makes the calls of `amble run`, in its order, and is recorded. */
export class Session {
  readonly world: EitherWorld;
  readonly bodies: Body[];
  readonly actors: Actor[];
  readonly player: Actor;
  readonly edits: (Edit & { tick: number })[] = [];
  readonly race?: Race;
  start: Start;
  /** Where the last tick put the player, if it did. */
  arrival?: Start;
  /** The up that the player has at a start. */
  up: Vec3;
  /** The player has done something, so the recording is worth keeping. */
  played = false;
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
  #crushedTicks = 0;
  #destination?: Start;

  constructor(
    readonly level: Level,
    traits: Traits,
  ) {
    this.start = level.start;
    this.up = traits.up ?? UPRIGHT;
    this.world = createWorld(level.dimensions);
    try {
      this.bodies = level.props.map((prop) => new Body(this.world, prop));
      this.player = new Actor(this.world, { ...traits, position: level.start.position });
      this.actors = [
        this.player,
        ...(level.crowd ?? []).map((each) => new Actor(this.world, each)),
      ];
    } catch (error) {
      this.world.dispose();
      throw error;
    }
    if (level.moves) this.player.character.setMoves(level.moves);
    this.#face(level.start);
    this.#commands = this.actors.map((actor) => actor.command);
    this.#movable = this.bodies.filter(({ prop }) => prop.cycle ?? prop.mass);
    if (level.gates) this.race = new Race(this, level.gates);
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
    this.#destination = this.start;
    this.race?.reset();
  }

  step(): void {
    this.level.rules?.(this);
    this.race?.follow();
    this.#rescue();
    this.#arrive();
    // The command has none of the game's own moves, so it could not replay one.
    const recording = this.recordedTicks === this.tick && !this.player.command.buttons;
    if (recording && this.#stretches < MAX_STRETCHES) this.#record();

    for (const edit of this.#waitingEdits.splice(0)) {
      const body = this.body(edit.collider);
      body.apply(edit);
      this.onEdit?.(body, edit);
    }
    for (const body of this.#movable) body.move(DT);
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

  /** Frees the world. The recording stays. */
  dispose(): void {
    this.world.dispose();
    this.onEdit = undefined;
  }

  /** One who falls out of the level, or is crushed, goes back. */
  #rescue(): void {
    const { position, crushed } = this.player.character;
    this.#crushedTicks = crushed ? this.#crushedTicks + 1 : 0;
    if (position.y < (this.level.bottom ?? -Infinity) || this.#crushedTicks > MAX_CRUSHED_TICKS) {
      this.#destination ??= this.race?.checkpoint ?? this.start;
    }
  }

  #arrive(): void {
    this.arrival = this.#destination;
    this.#destination = undefined;
    if (!this.arrival) return;
    this.player.change({ teleport: this.arrival.position, up: this.arrival.up ?? this.up });
    this.#face(this.arrival);
  }

  #face({ ahead = NORTH, up = this.up }: Start): void {
    const across = toVector3(ahead).cross(up).length() > 0.01;
    if (across && this.level.dimensions === 3) this.player.change({ facing: ahead });
  }

  #record(): void {
    const tick = ++this.recordedTicks;
    this.edits.push(...this.#waitingEdits.map((edit) => ({ tick, ...edit })));
    for (const actor of this.actors) this.#stretches += actor.record();
  }
}
