/** Coins: sensors that are removed once the player has entered them. */
import type { Body } from '../sim/body.js';
import type { Numbers, SolidShape } from '../sim/scene.js';
import type { Session } from '../sim/session.js';
import { COLOUR, turned } from './kit.js';
import type { Prop } from './level.js';

const DISC: SolidShape = {
  shape: 'compound',
  children: [
    { shape: 'cylinder', radius: 0.26, height: 0.04, rotation: turned(90, 0) },
    { shape: 'torus', major: 0.27, minor: 0.05, rotation: turned(90, 0) },
  ],
};

export const coins = (positions: Numbers[], first = 1): Prop[] =>
  positions.map((position, index) => ({
    name: `coin ${first + index}`,
    shape: position.length === 2 ? 'circle' : 'sphere',
    radius: 0.45,
    position,
    role: 'sensor',
    look: { colour: COLOUR.yellow, finish: 'glow', shape: DISC, twirls: true },
  }));

export const isCoin = (prop: Prop) => prop.look?.shape === DISC;

export function collectCoins(session: Session): void {
  for (const { kind, collider } of session.player.character.events) {
    const prop = (collider?.userData as Body | undefined)?.prop;
    if (kind === 'sensor_entered' && prop?.name && isCoin(prop)) {
      session.edit({ collider: prop.name, remove: true });
    }
  }
}
