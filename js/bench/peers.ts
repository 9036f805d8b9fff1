import RAPIER from '@dimforge/rapier3d-compat';
import { World } from 'amble';

import { BODY, type Peer, type Point, type Walker } from './work.js';

export const amble: Peer = {
  name: 'Amble',
  load({ vertices, indices, spawns }) {
    const world = new World();
    world.addCollider({ shape: { type: 'mesh', vertices, indices } });
    const walkers = spawns.map((position) => world.addCharacter({ ...BODY, position }));
    return { walkers, dispose: () => world.dispose() };
  },
};

await RAPIER.init();

/** The width of the narrowest ledge that Rapier steps onto. */
const MIN_STEP_WIDTH = 0.1;

function rapierController(world: RAPIER.World): RAPIER.KinematicCharacterController {
  const controller = world.createCharacterController(BODY.skin);
  controller.setMaxSlopeClimbAngle(BODY.maxSlope);
  controller.setMinSlopeSlideAngle(BODY.maxSlope);
  controller.enableAutostep(BODY.stepHeight, MIN_STEP_WIDTH, false);
  controller.enableSnapToGround(BODY.snapDistance);
  return controller;
}

class RapierWalker implements Walker {
  readonly position: Point;
  grounded = false;
  readonly #centre = { x: 0, y: 0, z: 0 };

  constructor(
    readonly controller: RAPIER.KinematicCharacterController,
    readonly capsule: RAPIER.Collider,
    feet: Point,
  ) {
    this.position = { ...feet };
  }

  move(displacement: Point): void {
    const { position, controller } = this;
    this.#centre.x = position.x;
    this.#centre.y = position.y + BODY.height / 2;
    this.#centre.z = position.z;
    this.capsule.setTranslation(this.#centre);
    controller.computeColliderMovement(this.capsule, displacement);
    const moved = controller.computedMovement();
    position.x += moved.x;
    position.y += moved.y;
    position.z += moved.z;
    this.grounded = controller.computedGrounded();
  }

  teleport(feet: Point): void {
    Object.assign(this.position, feet);
    this.grounded = false;
  }
}

/** All walkers share one capsule, so Rapier has no one to filter out and never steps its world. */
export const rapier: Peer = {
  name: `Rapier ${RAPIER.version()}`,
  load({ vertices, indices, spawns }) {
    const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
    world.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices));
    world.step();
    const halfSegment = BODY.height / 2 - BODY.radius;
    const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(halfSegment, BODY.radius));
    const controller = rapierController(world);
    const walkers = spawns.map((feet) => new RapierWalker(controller, capsule, feet));
    return { walkers, dispose: () => world.free() };
  },
};
