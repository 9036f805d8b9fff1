import { WebGLRenderer } from 'three';

import { custom, type Model } from './levels/custom.js';
import { LEVEL_NAMES, LEVELS, type LevelName } from './levels/index.js';
import type { Intent } from './sim/actor.js';
import { aim, nextMaterial, work, type Aim } from './sim/building.js';
import { DT, Session } from './sim/session.js';
import { Controls, type Action, type Held } from './ui/controls.js';
import { element, notifyError, showLevel, showStatus } from './ui/hud.js';
import { Panel } from './ui/panel.js';
import { Rig, toVector3 } from './view/rig.js';
import { Stage } from './view/stage.js';

/** Radians a second, under the arrow keys or a stick. */
const TURN_SPEED = 2.4;
const BUILDING_REACH = 7;
/** The share of the shown cost that each tick replaces. */
const COST_SMOOTHING = 0.05;
const MAX_PIXEL_RATIO = 2;

/** Joins a session to its view and to the player's hands. */
export class Game {
  readonly renderer: WebGLRenderer;
  readonly options = { count: 3000, solid: false, scale: 1, zUp: false };
  choice: LevelName | Model;
  debugDrawing = false;
  session: Session;
  rig: Rig;
  #stage: Stage;
  #tickMilliseconds = 0;
  readonly #controls: Controls;
  readonly #panel: Panel;

  constructor(canvas: HTMLCanvasElement, first: LevelName) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.choice = first;
    this.session = new Session(LEVELS[first](this.options));
    this.rig = new Rig(this.session);
    this.#stage = new Stage(this.session, this.rig);
    this.#panel = new Panel(this);
    this.#controls = new Controls(canvas, {
      act: (action) => this.#act(action),
      choose: (index) => {
        const name = LEVEL_NAMES[index];
        if (name) this.open(name);
      },
      look: (left, up) => this.rig.turn(left, up),
      zoom: (factor) => this.rig.zoom(factor),
    });
    showLevel(this.session.level);
  }

  get firstPerson(): boolean {
    return this.rig.firstPerson;
  }

  set firstPerson(value: boolean) {
    this.rig.firstPerson = value;
  }

  /** Starts a level afresh. If it cannot be built, the present one goes on. */
  open(choice: LevelName | Model): void {
    let session: Session;
    try {
      const { options } = this;
      session = new Session(
        typeof choice === 'string' ? LEVELS[choice](options) : custom(choice, options),
      );
    } catch (error) {
      notifyError(`Cannot open ${typeof choice === 'string' ? choice : choice.name}`, error);
      return;
    }
    this.#stage.dispose();
    this.session.dispose();
    this.choice = choice;
    this.session = session;
    this.rig = new Rig(session);
    this.#stage = new Stage(session, this.rig);
    this.#tickMilliseconds = 0;
    this.#panel.reset();
    showLevel(session.level);
  }

  /** Runs ticks with the input that is held now. */
  step(ticks = 1): void {
    for (let tick = 0; tick < ticks; tick++) {
      const held = this.#controls.read(this.rig.planar);
      this.rig.turn(held.turnLeft * TURN_SPEED * DT, held.turnUp * TURN_SPEED * DT);
      this.session.player.steer(this.#intent(held));
      this.session.step();
      this.rig.afterTick();
      this.#stage.afterTick();
      const share = Math.max(COST_SMOOTHING, 1 / this.session.tick);
      this.#tickMilliseconds += share * (this.session.crowdMilliseconds - this.#tickMilliseconds);
    }
  }

  /** `between` runs from 0, the tick before the last, to 1, the last. */
  draw(between = 1): void {
    const { renderer, rig, session } = this;
    const stage = this.#stage;
    const { clientWidth: width, clientHeight: height } = renderer.domElement;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (renderer.domElement.width !== across || renderer.domElement.height !== down) {
      renderer.setSize(across, down, false);
    }
    rig.update(between, width / height, stage.sky.sight);
    stage.debug.visible = this.debugDrawing;
    stage.update(between, this.#aim());
    renderer.render(stage.scene, rig.camera);
    element('#crosshair', HTMLElement).hidden = rig.planar || !rig.firstPerson;
    showStatus(session, this.#tickMilliseconds, this.debugDrawing ? stage.debug.state : '');
  }

  #intent({ right, forward, jump, crouch, drop }: Held): Intent {
    const { planar } = this.rig;
    const wish = (up: number, pitched: boolean) => this.rig.toWorld(right, up, forward, pitched);
    if (this.session.player.character.settings.mode !== 'walk') {
      return { wish: wish(Number(jump) - Number(crouch) + (planar ? forward : 0), true) };
    }
    const down = planar && forward < -0.5;
    return { wish: wish(0, false), jump, crouch, sink: crouch || down, drop: drop || down };
  }

  #aim(): Aim | undefined {
    if (!this.session.level.building) return undefined;
    const eye = toVector3(this.session.player.character.eye);
    return aim(this.session, eye, this.rig.toWorld(0, 0, BUILDING_REACH, true));
  }

  #act(action: Action): void {
    if (action === 'camera') this.firstPerson = !this.firstPerson;
    else if (action === 'debug') this.debugDrawing = !this.debugDrawing;
    else if (action === 'fly') this.#panel.toggleFlight();
    else if (action === 'respawn') this.session.respawn();
    else if (action === 'material') nextMaterial(this.session);
    else work(this.session, this.#aim(), action);
  }
}
