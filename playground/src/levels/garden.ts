/** One of every kind of shape, for the course. */
import type { Numbers, SolidShape } from '../sim/scene.js';
import { COLOUR, hills, randomNumbers, range, rockPoints, span, turned } from './kit.js';
import type { Label, Prop } from './level.js';

/** A ramp that winds once round, as a triangle mesh. */
function spiral(): SolidShape {
  const steps = 48;
  const section = [
    [0.6, 0],
    [2.8, 0],
    [2.8, -0.2],
    [0.6, -0.2],
  ] as const;
  const vertices = range(steps + 1).flatMap((step) => {
    const [angle, rise] = [(2 * Math.PI * step) / steps, (3 * step) / steps];
    return section.map(([out, up]) => [out * Math.sin(angle), rise + up, out * Math.cos(angle)]);
  });
  const quad = (a: number, b: number, c: number, d: number) => [
    [a, b, c],
    [a, c, d],
  ];
  const sides = range(4 * steps).flatMap((at) => {
    const next = at % 4 === 3 ? at - 3 : at + 1;
    return quad(at, next, next + 4, at + 4);
  });
  const end = 4 * steps;
  return {
    shape: 'mesh',
    vertices,
    triangles: [...sides, ...quad(end, end + 1, end + 2, end + 3)],
  };
}

/** Hills that sink into the ground at their edge. */
function meadow(): SolidShape {
  const samples = 29;
  const noise = hills(3);
  const swell = (index: number) => Math.sin((Math.PI * index) / (samples - 1));
  const height = (i: number, k: number) =>
    swell(i) * swell(k) * (1.7 + noise(i / 12, k / 12)) - 0.1;
  const heights = range(samples).map((k) => range(samples).map((i) => height(i, k)));
  return { shape: 'heightfield', cell: 0.5, heights };
}

/** Balls melted together, as a sampled distance field. */
function blob(): SolidShape {
  const [cell, width, height, softness] = [0.2, 31, 16, 3];
  const balls = [
    [2.2, 0.4, 2.6, 1.3],
    [3.9, 0.9, 2.9, 1],
    [3, 0.1, 4.3, 0.9],
  ] as const;
  const distance = (x: number, y: number, z: number) => {
    const gaps = balls.map((ball) => Math.hypot(x - ball[0], y - ball[1], z - ball[2]) - ball[3]);
    const melted = gaps.reduce((total, gap) => total + Math.exp(-softness * gap), 0);
    return Math.round((-1e4 * Math.log(melted)) / softness) / 1e4;
  };
  const values = range(width).flatMap((k) =>
    range(height).flatMap((j) => range(width).map((i) => distance(i * cell, j * cell, k * cell))),
  );
  return { shape: 'sdf', cell, size: [width, height, width], values };
}

function arch(): SolidShape {
  const post = (x: number) =>
    ({ shape: 'cylinder', radius: 0.3, height: 2.4, position: [x, 1.2, 0] }) as const;
  return {
    shape: 'compound',
    children: [post(-1.1), post(1.1), span([-1.7, 2.4, -0.4], [1.7, 2.8, 0.4])],
  };
}

const ziggurat: Prop = {
  shape: 'voxels',
  cell: 0.25,
  fill: range(5).map((tier) => ({
    min: [2 * tier - 10, tier, 2 * tier - 10],
    max: [9 - 2 * tier, tier, 9 - 2 * tier],
    material: 1 + (tier % 2),
  })),
  look: { palette: { 1: COLOUR.violet, 2: COLOUR.stone } },
};

export function garden(): { props: Prop[]; labels: Label[] } {
  const props: Prop[] = [];
  const labels: Label[] = [];
  const show = (prop: Prop, position: Numbers, colour: number, labelAt?: Numbers) => {
    const [x = 0, , z = 0] = position;
    const finish = prop.shape === 'heightfield' ? 'checks' : 'plain';
    props.push({ name: prop.shape, position, look: { colour, finish }, ...prop });
    labels.push({ text: prop.shape, position: labelAt ?? [x, 3.2, z] });
  };
  const rock = rockPoints(randomNumbers(5), [1.8, 1.5, 1.5]);
  const lying = turned(0, 30, 90);
  show({ shape: 'sphere', radius: 1.5 }, [9, 0, 3], COLOUR.pink, [9, 2, 3]);
  show({ shape: 'cone', radius: 1.9, height: 1.6 }, [14, 0.8, 3], COLOUR.teal, [14, 2.1, 3]);
  show({ shape: 'cylinder', radius: 1.2, height: 1 }, [19, 0.5, 3], COLOUR.blue, [19, 1.6, 3]);
  show({ shape: 'ellipsoid', radii: [2.2, 1, 1.3] }, [24, 0, 3], COLOUR.violet, [24, 1.6, 3]);
  show(
    { shape: 'capsule', radius: 0.6, height: 4, rotation: lying },
    [9, 0.3, 9],
    COLOUR.violet,
    [9, 1.5, 9],
  );
  show({ shape: 'hull', points: rock }, [14, 0.2, 9], COLOUR.slate, [14, 2.2, 9]);
  show(arch(), [19, 0, 9], COLOUR.stone, [19, 3.3, 9]);
  show(blob(), [22, -0.2, 6], COLOUR.pink, [25, 2.4, 9]);
  show(
    { shape: 'torus', major: 1.9, minor: 0.35, rotation: turned(90, -25) },
    [6.5, 1.7, -4],
    COLOUR.pink,
    [6.5, 4.4, -4],
  );
  show(spiral(), [-11, 0, -24], COLOUR.violet, [-11, 4.6, -24]);
  props.push({
    shape: 'cylinder',
    radius: 0.7,
    height: 4,
    position: [-11, 2, -24],
    look: { colour: COLOUR.stone, finish: 'plain' },
  });
  show(meadow(), [-29, 0, -33], COLOUR.green, [-22, 3.4, -26]);
  show(ziggurat, [2, 0, 12], COLOUR.violet, [2, 1.9, 12]);
  return { props, labels };
}
