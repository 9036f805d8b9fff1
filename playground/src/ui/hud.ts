/** The text and the buttons over the view. */
import { keyOf, type Command } from '../input/controls.js';
import { isCoin } from '../levels/coins.js';
import { isGliding } from '../levels/glider.js';
import { LEVEL_NAMES } from '../levels/index.js';
import type { Play } from '../play.js';
import type { Body } from '../sim/body.js';
import type { Race } from '../sim/race.js';
import { DT, type Session } from '../sim/session.js';
import { button, element, tag } from './dom.js';

/** The share of the shown cost that each tick replaces. */
const COST_SMOOTHING = 0.05;

/** The commands that a level has a use for, each with its caption. */
function commandsOf({ session: { level }, tuning }: Play): [Command, string][] {
  const solid = level.dimensions === 3;
  const offered: [Command, string, boolean][] = [
    ['jump', 'jump', true],
    ['dash', 'dash', !level.building && tuning.traits(level).settings.dashSpeed > 0],
    ['glide', 'glide', level.moves !== undefined],
    ['dig', 'dig', level.building !== undefined],
    ['build', 'build', level.building !== undefined],
    ['material', 'material', level.building !== undefined],
    ['sprint', 'sprint', true],
    ['crouch', 'crouch', true],
    ['drop', 'drop', solid && level.props.some((prop) => prop.one_way)],
    ['camera', 'camera', solid],
    ['fly', 'fly', true],
    ['respawn', 'to start', true],
  ];
  return offered.flatMap(([command, caption, useful]) => (useful ? [[command, caption]] : []));
}

function keysOf(play: Play): string[][] {
  const mouse = document.pointerLockElement
    ? ['Esc', 'free the mouse']
    : ['Click', 'look with the mouse'];
  const moving = play.rig.planar
    ? [
        ['A D', 'move'],
        ['W S', 'climb, swim, drop'],
      ]
    : [['WASD', 'move'], mouse];
  const all: [Command, string][] = [
    ...commandsOf(play),
    ['moveStart', 'start here'],
    ['debug', 'debug'],
  ];
  return [
    ...moving,
    ...all.map(([command, use]) => [keyOf(command).replace(/^Key|Left$/, ''), use]),
  ];
}

function doing({ player: { character } }: Session): string {
  if (character.crushed) return 'crushed';
  if (character.settings.mode !== 'walk') return 'flying';
  if (character.mantling) return 'mantling';
  if (character.dashing) return 'dashing';
  if (character.wallSliding) return 'sliding down a wall';
  if (isGliding(character)) return 'gliding';
  if (character.climbing) return 'climbing';
  if (character.swimming) return 'swimming';
  if (!character.ground) return 'in the air';
  if (character.ground.character) return 'on a head';
  const { name = 'ground' } = (character.ground.collider?.userData as Body | undefined)?.prop ?? {};
  return `${character.crouching ? 'crouching ' : ''}on the ${name}`;
}

function clock({ state, ticks, best }: Race): string {
  const time = (count: number) => `${(count * DT).toFixed(2)} s`;
  const record = best === undefined ? '' : ` · best ${time(best)}`;
  return `${state === 'finished' ? 'Goal! ' : ''}${time(ticks)}${record}`;
}

export class Hud {
  readonly #play: Play;
  #tickMilliseconds = 0;

  constructor(play: Play) {
    this.#play = play;
    const levels = LEVEL_NAMES.map((name, index) =>
      Object.assign(
        button(name, () => name !== play.choice && play.open(name)),
        { title: `Key ${index + 1}` },
      ),
    );
    element('#levels', HTMLElement).append(...levels);
    document.addEventListener('pointerlockchange', () => this.showLevel());
  }

  showLevel(): void {
    const play = this.#play;
    element('#hint', HTMLElement).textContent = play.session.level.hint;
    const keys = keysOf(play).map(([key = '', use = '']) =>
      tag('span', {}, tag('kbd', {}, key), use),
    );
    element('#keys', HTMLElement).replaceChildren(...keys);
    const buttons = commandsOf(play).map(([command, caption]) => {
      const made = tag('button', { tabIndex: -1 }, caption);
      made.dataset.key = keyOf(command);
      return made;
    });
    element('#buttons', HTMLElement).replaceChildren(...buttons);
    for (const level of document.querySelectorAll('#levels button')) {
      level.ariaCurrent = String(level.textContent === play.choice);
    }
  }

  afterTick(): void {
    const { tick, crowdMilliseconds } = this.#play.session;
    const share = Math.max(COST_SMOOTHING, 1 / tick);
    this.#tickMilliseconds += share * (crowdMilliseconds - this.#tickMilliseconds);
  }

  showStatus(debugText: string): void {
    const { session, rig } = this.#play;
    const { x, y, z = 0 } = session.player.character.velocity;
    const lines = [`${doing(session)} · ${Math.hypot(x, y, z).toFixed(1)} m/s`];
    const count = session.actors.length;
    if (count > 1) {
      const each = ((1000 * this.#tickMilliseconds) / count).toFixed(2);
      const cost = `${this.#tickMilliseconds.toFixed(2)} ms a tick · ${each} µs each`;
      lines.push(`${count.toLocaleString('en')} characters · ${cost}`);
    }
    const coins = session.bodies.filter(({ prop }) => isCoin(prop));
    const taken = coins.filter(({ removed }) => removed);
    if (coins.length > 0) lines.push(`${taken.length} of ${coins.length} coins`);
    const inHand = session.level.building?.stock[0];
    if (inHand) lines.push(`building with ${inHand.name}`);
    if (debugText) lines.push(debugText);
    element('#status', HTMLElement).textContent = lines.join('\n');
    const { race } = session;
    Object.assign(element('#clock', HTMLElement), {
      textContent: race ? clock(race) : '',
    }).dataset.state = race?.state;
    element('#crosshair', HTMLElement).hidden = rig.planar || !rig.firstPerson;
  }
}
