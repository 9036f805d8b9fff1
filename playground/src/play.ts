import type { CrowdOptions } from './levels/crowd.js';
import { custom, type Model } from './levels/custom.js';
import { LEVELS, type LevelName } from './levels/index.js';
import { Controls, type Command } from './input/controls.js';
import { intentOf } from './input/intent.js';
import { aim, build, dig, nextMaterial, type Aim } from './sim/building.js';
import { DT, Session } from './sim/session.js';
import { toVector3 } from './sim/space.js';
import type { Setup } from './tuning/address.js';
import type { Tuning } from './tuning/tuning.js';
import { Rig } from './view/rig.js';

/** Radians a second, under the arrow keys or a stick. */
const TURN_SPEED = 2.4;
const BUILDING_REACH = 7;
const KEPT_RECORDINGS = 8;

function begin(choice: LevelName | Model, crowd: CrowdOptions, tuning: Tuning): Session {
  const level = typeof choice === 'string' ? LEVELS[choice](crowd) : custom(choice);
  return new Session(level, tuning.traits(level));
}

/** The game without its page: input goes in, and the session and the camera follow. */
export class Play {
  readonly controls = new Controls();
  choice: LevelName | Model;
  crowd: CrowdOptions;
  tuning: Tuning;
  session: Session;
  rig: Rig;
  debugDrawing = false;
  /** Sessions that are over, and in which the player did something. The last comes first. */
  earlier: Session[] = [];
  /** Hears that the session or the tuning is another. */
  onChange?: () => void;
  /** Hears what the player should be told. */
  onNotice?: (text: string) => void;

  constructor({ level, crowd, tuning }: Setup) {
    this.choice = level;
    this.crowd = crowd;
    this.tuning = tuning;
    this.session = begin(level, crowd, tuning);
    this.rig = new Rig(this.session);
  }

  /** Starts a level afresh. If it cannot be built, this throws and the present one goes on. */
  open(choice: LevelName | Model, crowd = this.crowd): void {
    const tuning = choice === this.choice ? this.tuning : this.tuning.with('mode'); // a flight ends
    const [last, next] = [this.session, begin(choice, crowd, tuning)];
    if (choice === this.choice && last.start !== last.level.start) {
      next.start = last.start;
      next.respawn();
    }
    last.dispose();
    if (last.played) this.earlier = [last, ...this.earlier].slice(0, KEPT_RECORDINGS);
    [this.choice, this.crowd, this.tuning, this.session] = [choice, crowd, tuning, next];
    this.rig = new Rig(next);
    this.onChange?.();
  }

  /** Acts on the next tick. If the library would refuse it, this throws and nothing changes. */
  tune(tuning: Tuning): void {
    const { session } = this;
    const { settings, mask, up, side } = tuning.traits(session.level);
    const differs = (name: string) => tuning.changes.get(name) !== this.tuning.changes.get(name);
    session.player.change({ settings, mask });
    if (differs('up_tilt') && up) session.player.change({ up: (session.up = up) });
    if (differs('side_turn')) session.player.change({ side });
    this.tuning = tuning;
    this.onChange?.();
  }

  step(): void {
    const reading = this.controls.read();
    const { session, rig } = this;
    const [right, up] = reading.look;
    rig.turn(-right * TURN_SPEED * DT, up * TURN_SPEED * DT);
    for (const command of reading.pressed) this.#obey(command);
    session.player.steer(intentOf(reading, rig, session));
    session.played ||= reading.held.size > 0 || reading.move.some(Boolean);
    session.step();
    rig.afterTick();
  }

  get aim(): Aim {
    const eye = toVector3(this.session.player.character.eye);
    return aim(this.session, eye, this.rig.toWorld(0, 0, BUILDING_REACH, true));
  }

  /** Makes the player's place the start. */
  startHere(): void {
    const { position, up } = this.session.player.character;
    const ahead = this.rig.toWorld(0, 0, 1, false);
    this.session.start = { position: toVector3(position), up: toVector3(up), ahead };
    this.onNotice?.('The start is here now.');
  }

  /** Moves the start to the next floor that the level may be played on. */
  tryAnotherStart(): void {
    const { session } = this;
    const starts = [session.level.start, ...(session.level.otherStarts ?? [])];
    const index = (starts.indexOf(session.start) + 1) % starts.length;
    session.start = starts[index] ?? session.start;
    session.respawn();
    this.onNotice?.(`Start ${index + 1} of ${starts.length}.`);
  }

  #obey(command: Command): void {
    const { session, rig } = this;
    if (command === 'camera') rig.firstPerson = !rig.firstPerson;
    else if (command === 'debug') this.debugDrawing = !this.debugDrawing;
    else if (command === 'respawn') session.respawn();
    else if (command === 'moveStart') this.startHere();
    else if (command === 'material') nextMaterial(session);
    else if (command === 'dig') dig(session, this.aim);
    else if (command === 'build') {
      const refusal = build(session, this.aim);
      if (refusal) this.onNotice?.(refusal);
    } else if (command === 'fly') {
      const flying = (this.tuning.changes.get('mode') ?? 'walk') !== 'walk';
      this.tune(this.tuning.with('mode', flying ? undefined : 'fly'));
    }
  }
}
