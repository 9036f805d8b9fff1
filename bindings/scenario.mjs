// scenario.c, call for call.
import { math, World, World2D } from 'amble';

const DT = 1 / 60;
const v = (x, y, z) => ({ x, y, z });

function inSpace() {
  const world = new World();
  const vertices = new Float32Array([-9, 0, -9, 9, 1, -9, 9, 1, 9, -9, 0, 9]);
  world.addCollider({ shape: { type: 'mesh', vertices, indices: [0, 1, 2, 0, 2, 3] } });
  const grid = world.createVoxels();
  grid.fill(v(3, 0, -4), v(4, 1, 4), 1);
  world.addCollider({ shape: grid });
  const lift = world.addCollider({ shape: { type: 'box', half: v(1.5, 0.5, 1.5) } });
  const players = [0, 1, 2, 3].map((i) =>
    world.addCharacter({ position: v(i - 2, 2, 0), solid: true, jumpSpeed: 5 + i }),
  );
  for (let tick = 0; tick < 300; tick++) {
    lift.moveTo({
      position: v(0, tick / 600, 0),
      rotation: math.quatFromAxisAngle(v(0, 1, 0), tick * DT),
    });
    world.advance(DT);
    const commands = players.map((character, i) => ({
      character,
      wish: v(math.cos(tick / 30 + i), 0, math.sin(tick / 20)),
      jump: tick % 70 === i,
    }));
    world.stepCrowd(commands, DT);
  }
  return world.hash();
}

function inPlane() {
  const world = new World2D();
  world.addCollider({ shape: { type: 'chain', points: [-9, 3, 0, 0, 4, 0.25, 9, 3] } });
  const hero = world.addCharacter({ position: { x: 0, y: 1 } });
  for (let tick = 0; tick < 300; tick++) {
    world.advance(DT);
    hero.walk({ wish: { x: math.cos(tick / 30), y: 0 }, jump: tick % 70 === 0 }, DT);
  }
  return world.hash();
}

console.log([inSpace(), inPlane()].map((hash) => hash.toString(16).padStart(16, '0')).join(' '));
