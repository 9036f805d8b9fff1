/** A small planet: `up` turns on every tick. */
import { Quaternion, Vector3 } from 'three';

import type { Session } from '../sim/session.js';
import { toVector3, vector } from '../sim/space.js';
import { coins, collectCoins } from './coins.js';
import { COLOUR, pine, radians, randomNumbers, range, rock, slab, turned } from './kit.js';
import type { Level, Prop } from './level.js';

const RADIUS = 13;
const [RING_BEARING, STAIRWAY_BEARING] = [25, -25];
const [STEPS, RISE] = [12, 0.22];
const STAIRWAY_TOP = STEPS * RISE;
const [MOON_RADIUS, MOON_FROM_POLE] = [4, 56];
/** From the top of the stairway to the moon. */
const GAP = 4.2;
const MOON = new Vector3(0, RADIUS + STAIRWAY_TOP + GAP + MOON_RADIUS, 0).applyQuaternion(
  new Quaternion().fromArray(turned(-MOON_FROM_POLE, STAIRWAY_BEARING)),
);
/** Radians a tick. */
const MAX_TURN = 0.09;

/** Stands props on the ground, some degrees from the pole where the player starts. */
function planted(props: Prop[], fromPole: number, bearing: number): Prop[] {
  const frame = new Quaternion().fromArray(turned(-fromPole, bearing));
  return props.map((prop) => {
    const position = new Vector3().copy(vector(prop.position ?? []));
    const own = typeof prop.rotation === 'object' ? prop.rotation : [0, 0, 0, 1];
    position.y += RADIUS;
    return {
      ...prop,
      position: position.applyQuaternion(frame).toArray(),
      rotation: new Quaternion().fromArray(own).premultiply(frame).toArray(),
    };
  });
}

/** Steps that curve with the ground, so that each is level where it stands. */
const stairway = () =>
  range(STEPS).flatMap((step) => {
    const top = RISE * (step + 1);
    const tread = slab([-1.2, -0.3, -0.4], [1.2, top, 0.4], step % 2 ? COLOUR.stone : COLOUR.blue);
    return planted([tread], 20 + 2.6 * step, STAIRWAY_BEARING);
  });

/** A jump from anywhere on it reaches the moon's pull. */
const LANDING: Prop = {
  name: 'landing',
  shape: 'cylinder',
  radius: 2,
  height: STAIRWAY_TOP + 0.3,
  position: [0, (STAIRWAY_TOP - 0.3) / 2, 0],
  look: { colour: COLOUR.violet, finish: 'plain' },
};

function wilderness(): Prop[] {
  const random = randomNumbers(8);
  const count = 70;
  const goldenAngle = 137.5;
  return range(count).flatMap((index) => {
    const fromPole = Math.acos(1 - (2 * (index + 2)) / (count + 2)) / radians(1);
    const bearing = (goldenAngle * index) % 360;
    const offRing = Math.sin(radians(fromPole)) * Math.sin(radians(bearing - RING_BEARING));
    if ((fromPole < 75 && bearing > 300) || Math.abs(offRing) < 0.17) return [];
    const size = 0.7 + 0.7 * random();
    return planted(index % 5 < 2 ? [rock(random, size)] : pine(3.8 * size), fromPole, bearing);
  });
}

/** Up points away from the nearer surface, and swings over when that changes. It goes by the body's
 * centre, since the feet swing with it. */
function turnUp({ player }: Session): void {
  const { volume, up } = player.character;
  const fromPlanet = toVector3(volume.position);
  const fromMoon = fromPlanet.clone().sub(MOON);
  const nearMoon = fromMoon.length() - MOON_RADIUS < fromPlanet.length() - RADIUS - STAIRWAY_TOP;
  const away = (nearMoon ? fromMoon : fromPlanet).normalize();
  const present = toVector3(up).normalize();
  const turn = new Quaternion().rotateTowards(
    new Quaternion().setFromUnitVectors(present, away),
    MAX_TURN,
  );
  player.change({ up: present.applyQuaternion(turn) });
}

export function planet(): Level {
  const gate: Prop = {
    shape: 'torus',
    major: 1.9,
    minor: 0.25,
    position: [0, 1.3, 0],
    rotation: turned(90, 0),
    look: { colour: COLOUR.pink, finish: 'glow' },
  };
  const ring = coins(range(12).map(() => [0, 0.9, 0])).flatMap((coin, index) =>
    planted([coin], 16 + 28 * index, RING_BEARING),
  );
  const prize = MOON.clone().setLength(MOON.length() + MOON_RADIUS + 0.9);
  return {
    title: 'Planet',
    hint: 'Up changes on every tick here. Walk all the way round, or jump from the stairs to the moon.',
    dimensions: 3,
    night: true,
    props: [
      {
        name: 'planet',
        shape: 'sphere',
        radius: RADIUS,
        look: { colour: COLOUR.green, finish: 'globe' },
      },
      {
        name: 'moon',
        shape: 'sphere',
        radius: MOON_RADIUS,
        position: MOON.toArray(),
        look: { colour: COLOUR.ground, finish: 'globe' },
      },
      ...stairway(),
      ...planted([LANDING], MOON_FROM_POLE, STAIRWAY_BEARING),
      ...planted([gate], 30, RING_BEARING),
      ...wilderness(),
      ...ring,
      ...coins([prize.toArray()], ring.length + 1),
    ],
    start: { position: vector([0, RADIUS + 0.01, 0]) },
    settings: { gravity: 14, jumpSpeed: 8 },
    view: { distance: 13, pitch: -0.62 },
    rules(session) {
      turnUp(session);
      collectCoins(session);
    },
  };
}
