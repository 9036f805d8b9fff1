/** A small planet: `up` turns on every tick. */
import { Quaternion, Vector3 } from 'three';

import { vector } from '../sim/space.js';
import { COLOUR, pine, radians, randomNumbers, range, rockPoints, slab, turned } from './kit.js';
import type { Level, Prop } from './level.js';

const RADIUS = 13;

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
  range(16).flatMap((step) => {
    const top = 0.22 * (step + 1);
    const tread = slab(
      [-1.2, top - 0.3, -0.4],
      [1.2, top, 0.4],
      step % 2 ? COLOUR.stone : COLOUR.blue,
    );
    return planted([tread], 20 + 2.6 * step, -25);
  });

function wilderness(): Prop[] {
  const random = randomNumbers(8);
  const count = 44;
  const goldenAngle = 137.5;
  return range(count).flatMap((index) => {
    const fromPole = Math.acos(1 - (2 * (index + 2)) / (count + 2)) / radians(1);
    const bearing = (goldenAngle * index) % 360;
    if (fromPole < 75 && bearing > 310) return [];
    const size = 0.7 + 0.7 * random();
    const rock: Prop = {
      shape: 'hull',
      points: rockPoints(random, [size, 0.7 * size, size]),
      look: { colour: COLOUR.stone, plain: true },
    };
    return planted(index % 3 ? [rock] : pine(3.6 * size), fromPole, bearing);
  });
}

export function planet(): Level {
  const gate: Prop = {
    shape: 'torus',
    major: 1.9,
    minor: 0.25,
    position: [0, 1.3, 0],
    rotation: turned(90, 0),
    look: { colour: COLOUR.coral, plain: true },
  };
  return {
    title: 'Planet',
    hint: 'Up is any direction, and here it changes on every tick. Walk all the way round.',
    dimensions: 3,
    night: true,
    props: [
      {
        name: 'planet',
        shape: 'sphere',
        radius: RADIUS,
        look: { colour: COLOUR.green, plain: true },
      },
      ...stairway(),
      ...planted([gate], 32, 25),
      ...wilderness(),
    ],
    player: { position: vector([0, RADIUS + 0.01, 0]), settings: { gravity: 14, jumpSpeed: 8 } },
    view: { distance: 11, pitch: -0.6 },
    rules({ player }) {
      const { x, y, z = 0 } = player.character.position;
      if (Math.hypot(x, y, z) > 0) player.change({ up: { x, y, z } });
    },
  };
}
