/** The text over the view. All of it is set as text, never as HTML. */
import { isCoin } from '../levels/coins.js';
import { LEVEL_NAMES, type LevelName } from '../levels/index.js';
import type { Level } from '../levels/level.js';
import type { Body } from '../sim/body.js';
import type { Session } from '../sim/session.js';

const NOTICE_MILLISECONDS = 6000;

export function element<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

let noticeTimer: number | undefined;

export function notify(text: string): void {
  const notice = element('#notice', HTMLElement);
  notice.textContent = text;
  notice.hidden = false;
  window.clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
}

export function notifyError(what: string, error: unknown): void {
  notify(`${what}: ${error instanceof Error ? error.message : String(error)}`);
}

function tag<Name extends keyof HTMLElementTagNameMap>(name: Name, ...content: (Node | string)[]) {
  const made = document.createElement(name);
  made.append(...content);
  return made;
}

export function addLevelButtons(open: (name: LevelName) => void, first: LevelName): void {
  LEVEL_NAMES.forEach((name, index) => {
    const button = tag('button', name.charAt(0).toUpperCase() + name.slice(1));
    button.ariaCurrent = String(name === first);
    button.title = `Key ${index + 1}`;
    button.addEventListener('click', () => open(name));
    element('#levels', HTMLElement).append(button);
  });
}

function keysOf({ dimensions, building }: Level): Record<string, string> {
  const moving: Record<string, string> =
    dimensions === 2
      ? { 'A D': 'move', Space: 'jump', C: 'crouch', S: 'drop, dive' }
      : { WASD: 'move', Mouse: 'look', Space: 'jump', C: 'crouch, dive', X: 'drop', V: 'camera' };
  const working = building && { 'Click, Q': 'dig', 'Right click, E': 'build', B: 'material' };
  if (building) delete moving.X; // a block world has no shelves
  return { ...moving, ...working, F: 'fly', G: 'debug', R: 'respawn' };
}

export function showLevel(level: Level): void {
  element('#hint', HTMLElement).textContent = level.hint;
  const keys = Object.entries(keysOf(level)).map(([key, use]) => tag('span', tag('kbd', key), use));
  element('#keys', HTMLElement).replaceChildren(...keys);
  for (const button of document.querySelectorAll('#levels button')) {
    button.ariaCurrent = String(button.textContent === level.title);
  }
}

function doing({ player: { character } }: Session): string {
  if (character.crushed) return 'crushed';
  if (character.settings.mode !== 'walk') return 'flying';
  if (character.climbing) return 'climbing';
  if (character.swimming) return 'swimming';
  if (!character.ground) return 'in the air';
  const { name = 'ground' } = (character.ground.collider?.userData as Body | undefined)?.prop ?? {};
  return `${character.crouching ? 'crouching ' : ''}on the ${name}`;
}

export function showStatus(session: Session, tickMilliseconds: number, debugText: string): void {
  const { x, y, z = 0 } = session.player.character.velocity;
  const lines = [`${doing(session)} · ${Math.hypot(x, y, z).toFixed(1)} m/s`];
  const count = session.actors.length;
  if (count > 1) {
    const each = ((1000 * tickMilliseconds) / count).toFixed(2);
    const cost = `${tickMilliseconds.toFixed(2)} ms a tick · ${each} µs each`;
    lines.push(`${count.toLocaleString('en')} characters · ${cost}`);
  }
  const coins = session.bodies.filter(({ prop }) => isCoin(prop));
  const taken = coins.filter(({ removed }) => removed);
  if (coins.length > 0) lines.push(`${taken.length} of ${coins.length} coins`);
  const inHand = session.level.building?.stock[0];
  if (inHand) lines.push(`building with ${inHand.name}`);
  if (debugText) lines.push(debugText);
  element('#status', HTMLElement).textContent = lines.join('\n');
}
