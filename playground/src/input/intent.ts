/** From what the player's hands do to what the walker is asked. */
import { GLIDE } from '../levels/glider.js';
import type { Intent } from '../sim/actor.js';
import type { Session } from '../sim/session.js';
import type { Rig } from '../view/rig.js';
import type { Reading } from './controls.js';

/** From the side, a stick that leans this far up or down means it. */
const LEAN = 0.5;

export function intentOf(
  { move, look, held }: Reading,
  rig: Rig,
  { level, player: { character } }: Session,
): Intent {
  // From the side there is nowhere to look, so those keys move too.
  const [right, forward] = rig.planar ? [move[0] + look[0], move[1] + look[1]] : move;
  const [jump, crouch, drop] = [held.has('jump'), held.has('crouch'), held.has('drop')];
  if (character.settings.mode !== 'walk') {
    const rise = Number(jump) - Number(crouch) + (rig.planar ? forward : 0);
    return { wish: rig.toWorld(right, rise, forward, true) };
  }
  const [up, down] = [rig.planar && forward > LEAN, rig.planar && forward < -LEAN];
  // A wish along up climbs a ladder. Beside a run it would only take a share of the wish's length.
  const climb = Math.abs(right) < LEAN ? Number(up) - Number(down) : 0;
  return {
    wish: rig.toWorld(climb ? 0 : right, climb, forward, false),
    jump: jump || (up && character.swimming && character.eyeInWater),
    sink: crouch || down,
    drop: drop || down,
    crouch,
    sprint: held.has('sprint'),
    dash: held.has('dash') && !level.building,
    buttons: held.has('glide') && level.moves ? GLIDE : 0,
  };
}
