import * as THREE from 'three';

import type { Body } from '../sim/body.js';
import type { Aim } from '../sim/building.js';
import { isGrid } from '../sim/scene.js';
import { DT, type Session } from '../sim/session.js';
import { DebugView } from './debug-view.js';
import { Avatar, CrowdView } from './figures.js';
import { ladderGeometry, orientation, point, solidGeometry } from './geometry.js';
import { GridView } from './grid-view.js';
import { labelSprite } from './labels.js';
import { isSeeThrough, materialFor } from './materials.js';
import { toVector3, type Rig } from './rig.js';
import { Sky } from './sky.js';

/** Labels fade between these distances from the player, so that the view stays clear. */
const [LABEL_NEAR, LABEL_FAR] = [18, 24];

function bodyView({ prop, grid }: Body): THREE.Object3D | undefined {
  const { look, role } = prop;
  if (!look) return undefined;
  if (isGrid(prop)) return grid && new GridView(grid, prop, look);
  const ladder = role === 'ladder' && prop.shape === 'box';
  const geometry = ladder ? ladderGeometry(point(prop.half)) : solidGeometry(prop);
  const mesh = new THREE.Mesh(geometry, materialFor({ plain: ladder, ...look }, role));
  mesh.castShadow = !isSeeThrough(role) && prop.shape !== 'plane';
  mesh.receiveShadow = true;
  return mesh;
}

function place(holder: THREE.Object3D, { previousPose, pose }: Body, between: number): void {
  holder.position.lerpVectors(toVector3(previousPose.position), toVector3(pose.position), between);
  holder.quaternion.slerpQuaternions(orientation(previousPose), orientation(pose), between);
}

/** All that is drawn of one session. */
export class Stage {
  readonly scene = new THREE.Scene();
  readonly debug = new DebugView();
  readonly sky: Sky;
  readonly #session: Session;
  readonly #moving = new Map<Body, THREE.Object3D>();
  readonly #avatar = new Avatar();
  readonly #crowd?: CrowdView;
  readonly #labels: THREE.Sprite[];
  readonly #cursor = new THREE.LineSegments(
    new THREE.EdgesGeometry(new THREE.BoxGeometry(1.01, 1.01, 1.01).translate(0.5, 0.5, 0.5)),
    new THREE.LineBasicMaterial({ color: 0x182130 }),
  );

  constructor(session: Session) {
    const { level, actors, bodies } = session;
    this.#session = session;
    this.sky = new Sky(level);
    this.#labels = (level.labels ?? []).map(labelSprite);
    this.scene.add(this.sky, this.#avatar, this.debug, this.#cursor, ...this.#labels);
    if (level.scenery) this.scene.add(level.scenery);
    if (actors.length > 1) this.scene.add((this.#crowd = new CrowdView(actors.slice(1))));

    const views = new Map(bodies.map((body) => [body, bodyView(body)]));
    for (const [body, view] of views) {
      if (!view) continue;
      const holder = new THREE.Group().add(view);
      place(holder, body, 1);
      if (body.prop.cycle ?? body.prop.mass) this.#moving.set(body, holder);
      this.scene.add(holder);
    }
    session.onEdit = (body, edit) => {
      const view = views.get(body);
      if ('fill' in edit && view instanceof GridView) view.redraw([edit.fill]);
    };
  }

  /** `between` runs from 0, the tick before the last, to 1, the last. */
  update(rig: Rig, between: number, aim: Aim | undefined): void {
    const { world, player } = this.#session;
    for (const [body, holder] of this.#moving) place(holder, body, between);
    this.#crowd?.update((1 - between) * DT);
    this.#placeAvatar(rig);
    for (const { position, material } of this.#labels) {
      const distance = position.distanceTo(rig.feet);
      material.opacity = 1 - THREE.MathUtils.smoothstep(distance, LABEL_NEAR, LABEL_FAR);
      material.visible = material.opacity > 0;
    }
    this.#cursor.visible = aim !== undefined;
    if (aim) this.#cursor.position.copy(point(aim.cell));
    if (this.debug.visible) this.debug.update(this.#session, rig.feet);
    this.sky.follow(rig.camera, rig.feet, rig.frame);
    const wet = !rig.planar && world.waterDepth(rig.camera.position, player.character.up) > 0;
    this.sky.tint(this.scene, wet);
  }

  dispose(): void {
    this.scene.traverse((object) => {
      const { geometry, material, shadow } = object as Partial<THREE.Mesh & THREE.DirectionalLight>;
      for (const each of [material ?? []].flat()) {
        (each as Partial<THREE.SpriteMaterial>).map?.dispose();
        each.dispose();
      }
      geometry?.dispose();
      shadow?.dispose();
    });
    this.#crowd?.dispose();
  }

  #placeAvatar(rig: Rig): void {
    const { character } = this.#session.player;
    const { settings, volume } = character;
    const avatar = this.#avatar;
    avatar.resize(settings.shape === 'box', settings.radius, character.height);
    avatar.position.copy(rig.feet);
    avatar.quaternion.copy(volume.type === 'box' ? orientation(volume) : rig.frame);
    avatar.face(rig.facing);
    avatar.setHidden(rig.camera.position.distanceTo(rig.eye) < 2 * settings.radius);
  }
}
