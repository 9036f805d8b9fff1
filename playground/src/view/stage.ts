import * as THREE from 'three';

import { COLOUR } from '../levels/kit.js';
import type { Prop } from '../levels/level.js';
import type { Body } from '../sim/body.js';
import type { Aim } from '../sim/building.js';
import { isGrid, type Edit } from '../sim/scene.js';
import { DT, type Session } from '../sim/session.js';
import { placement, toVector3 } from '../sim/space.js';
import { CrowdView } from './crowd-view.js';
import { DebugView } from './debug-view.js';
import { Puffs } from './effects.js';
import { orientation, point, propGeometry } from './geometry.js';
import { GridView } from './grid-view.js';
import { LabelSprite } from './labels.js';
import { materialFor, seconds } from './materials.js';
import { PlayerView } from './player-view.js';
import type { Rig } from './rig.js';
import { Sky } from './sky.js';

/** A softer landing raises no dust. */
const DUSTY_SPEED = 5;
const TWIRL_SPEED = 2.5;

function propView(prop: Prop, grid?: Body['grid']): THREE.Object3D | undefined {
  const { look, role, shape } = prop;
  if (!look) return undefined;
  if (isGrid(prop)) return grid && new GridView(grid, prop, look);
  const mesh = new THREE.Mesh(propGeometry(prop), materialFor(look, prop.surface_velocity?.[0]));
  mesh.castShadow = role !== 'water' && shape !== 'plane' && look.finish !== 'land';
  mesh.receiveShadow = true;
  return mesh;
}

type Moving = Pick<Body, 'previousPose' | 'pose'>;

function place(holder: THREE.Object3D, { previousPose, pose }: Moving, between: number): void {
  holder.position.lerpVectors(toVector3(previousPose.position), toVector3(pose.position), between);
  holder.quaternion.slerpQuaternions(orientation(previousPose), orientation(pose), between);
}

/** All that is drawn of one session. */
export class Stage {
  readonly scene = new THREE.Scene();
  readonly debug = new DebugView();
  readonly sky: Sky;
  readonly #session: Session;
  readonly #rig: Rig;
  readonly #views = new Map<Body, THREE.Object3D>();
  readonly #player: PlayerView;
  readonly #puffs = new Puffs();
  readonly #crowds: CrowdView[];
  readonly #labels: LabelSprite[];
  readonly #cursor = new THREE.LineSegments(
    new THREE.EdgesGeometry(new THREE.BoxGeometry(1.01, 1.01, 1.01).translate(0.5, 0.5, 0.5)),
    new THREE.LineBasicMaterial({ color: 0x182130 }),
  );

  constructor(session: Session, rig: Rig) {
    const { level, actors, bodies } = session;
    this.#session = session;
    this.#rig = rig;
    this.#player = new PlayerView(session, rig);
    this.sky = new Sky(level);
    this.#crowds = CrowdView.forAll(actors.slice(1));
    this.#labels = (level.labels ?? []).map((label) => new LabelSprite(label));
    this.scene.add(this.sky, this.#player, this.#puffs);
    this.scene.add(this.debug, this.#cursor, ...this.#labels, ...this.#crowds);
    if (level.scenery) {
      const holder = new THREE.Group().add(level.scenery.object);
      holder.applyMatrix4(level.scenery.matrix);
      this.scene.add(holder);
    }
    for (const prop of level.backdrop ?? []) this.#show(prop);
    for (const body of bodies) {
      const view = this.#show(body.prop, body.grid);
      if (view) this.#views.set(body, view);
    }
    session.onEdit = (body, edit) => this.#showEdit(body, edit);
  }

  /** Takes in the tick that has just run. */
  afterTick(): void {
    const { character } = this.#session.player;
    this.#player.afterTick();
    const feet = toVector3(character.position);
    if (character.dashing && this.#session.tick % 2 === 0)
      this.#puff(toVector3(character.volume.position), 0.6, COLOUR.yellow);
    else if (character.jumped) this.#puff(feet, 0.7, 0xffffff);
    else if (character.enteredWater) this.#puff(feet, 1.4, 0xe8f8ff);
    else if (character.landed && character.landingSpeed > DUSTY_SPEED) {
      this.#puff(feet, Math.min(1.6, character.landingSpeed / 11), 0xffffff);
    }
  }

  /** `between` runs from 0, the tick before the last, to 1, the last. */
  update(between: number, { cell, site }: Aim): void {
    const { world, player, tick } = this.#session;
    const rig = this.#rig;
    seconds.value = (tick - 1 + between) * DT;
    for (const [body, view] of this.#views) {
      if (view.parent && (body.prop.cycle ?? body.prop.mass)) place(view.parent, body, between);
      if (body.prop.look?.twirls) view.rotation.y = TWIRL_SPEED * seconds.value;
    }
    for (const crowd of this.#crowds) crowd.update(between);
    this.#puffs.update(seconds.value);
    this.#player.update(between);
    for (const label of this.#labels) label.update(rig.feet, rig.camera.position);
    const aimedAt = cell ?? site?.cell;
    this.#cursor.visible = aimedAt !== undefined;
    if (aimedAt) this.#cursor.position.copy(aimedAt);
    if (this.debug.visible) this.debug.update(this.#session, rig.feet);
    this.sky.follow(rig.camera, rig.frame);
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
    for (const crowd of this.#crowds) crowd.dispose();
    this.#puffs.dispose();
  }

  #show(prop: Prop, grid?: Body['grid']): THREE.Object3D | undefined {
    const view = propView(prop, grid);
    if (!view) return undefined;
    const [holder, pose] = [new THREE.Group().add(view), placement(prop)];
    place(holder, { previousPose: pose, pose }, 1);
    this.scene.add(holder);
    return view;
  }

  #showEdit(body: Body, edit: Edit): void {
    const view = this.#views.get(body);
    if ('fill' in edit && view instanceof GridView) {
      view.redraw([edit.fill]);
      if (edit.fill.material === 0)
        this.#puff(point(edit.fill.min).addScalar(0.5), 0.7, COLOUR.sand);
    }
    if ('remove' in edit && view) {
      view.visible = false;
      this.#puff(toVector3(body.pose.position), 1, COLOUR.yellow);
    }
  }

  #puff(at: THREE.Vector3, size: number, colour: number): void {
    this.#puffs.burst(at, this.#rig.frame, size, colour, this.#session.tick * DT);
  }
}
