import type { Gate, Start } from '../levels/level.js';
import type { Session } from './session.js';

/** The clock from a level's first gate to its last, in ticks. */
export class Race {
  state: 'ready' | 'running' | 'finished' = 'ready';
  ticks = 0;
  best?: number;
  /** The furthest gate that has been passed, from 0. */
  reached = -1;
  readonly #session: Session;

  constructor(
    session: Session,
    readonly gates: Gate[],
  ) {
    this.#session = session;
  }

  get checkpoint(): Start | undefined {
    return this.gates[this.reached]?.start;
  }

  reset(): void {
    [this.state, this.ticks, this.reached] = ['ready', 0, -1];
  }

  /** Takes in the last tick. Flying stops the clock, and no time is given. */
  follow(): void {
    const session = this.#session;
    const { player } = session;
    const gate = this.gates.findIndex(({ sensor }) => player.entered(session.body(sensor)));
    if (this.state === 'running') this.ticks++;
    if (this.state === 'running' && player.character.settings.mode !== 'walk') this.reset();
    if (gate <= this.reached) return;
    this.reached = gate;
    if (gate === 0) this.state = 'running';
    if (gate === this.gates.length - 1 && this.state === 'running') {
      this.state = 'finished';
      this.best = Math.min(this.best ?? Infinity, this.ticks);
    }
  }
}
