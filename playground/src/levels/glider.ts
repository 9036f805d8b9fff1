/** A move of the game's own: in the air, a held button opens a wing. */
import type { Character, Move } from 'amble';
import { MathUtils } from 'three';

import type { EitherSpace } from '../sim/space.js';

/** Its bit of the input's `buttons`. */
export const GLIDE = 1;
const [AIRSPEED, SINK_SPEED] = [13, 4.2];
/** Radians a second. */
const TURN_SPEED = 2.2;
/** The share of the way to the wing's velocity that the body goes, a second. */
const GRIP = 4;

export const glider: Move<EitherSpace> = {
  plan(tick) {
    const { velocity, facing, dt } = tick;
    const open = (tick.input.buttons & GLIDE) !== 0 && !tick.grounded && tick.submerged === 0;
    // Kept in the state, so that it is saved and rolled back. A jump first rises to its top.
    tick.data[0] = Number(open && (tick.data[0] === 1 || velocity.y <= 0));
    if (!tick.data[0]) return;
    velocity.x = MathUtils.lerp(velocity.x, AIRSPEED * facing.x, GRIP * dt);
    velocity.z = MathUtils.lerp(velocity.z, AIRSPEED * facing.z, GRIP * dt);
    velocity.y = MathUtils.lerp(velocity.y, -SINK_SPEED, GRIP * dt);
    tick.gravity = 0;
    tick.turnSpeed = TURN_SPEED;
    tick.steered = true;
  },
};

export const isGliding = (character: Character<EitherSpace>) => character.getData()[0] === 1;
