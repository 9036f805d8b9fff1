import { WebGLRenderer } from 'three';

import type { Play } from './play.js';
import type { Session } from './sim/session.js';
import { Hud } from './ui/hud.js';
import { Panel } from './ui/panel.js';
import { Stage } from './view/stage.js';

const MAX_PIXEL_RATIO = 2;

/** Shows a play on the page. */
export class Game {
  readonly renderer: WebGLRenderer;
  readonly #hud: Hud;
  readonly #panel: Panel;
  #shown: Session;
  #stage: Stage;

  constructor(
    canvas: HTMLCanvasElement,
    readonly play: Play,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.#shown = play.session;
    this.#stage = new Stage(play.session, play.rig);
    this.#hud = new Hud(play);
    this.#panel = new Panel(play);
    this.refresh();
  }

  /** Catches up with a new session or tuning. */
  refresh(): void {
    const { session, rig } = this.play;
    if (session !== this.#shown) {
      this.#stage.dispose();
      this.#stage = new Stage(session, rig);
      this.#shown = session;
    }
    this.#hud.showLevel();
    this.#panel.refresh();
  }

  /** Runs ticks with the input that is held now. */
  step(ticks = 1): void {
    for (let tick = 0; tick < ticks; tick++) {
      this.play.step();
      this.#stage.afterTick();
      this.#hud.afterTick();
    }
  }

  /** `between` runs from 0, the tick before the last, to 1, the last. */
  draw(between = 1): void {
    const { renderer, play } = this;
    const stage = this.#stage;
    const { clientWidth: width, clientHeight: height } = renderer.domElement;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (renderer.domElement.width !== across || renderer.domElement.height !== down) {
      renderer.setSize(across, down, false);
    }
    play.rig.update(between, width / height, stage.sky.sight);
    stage.debug.visible = play.debugDrawing;
    stage.update(between, play.aim);
    renderer.render(stage.scene, play.rig.camera);
    this.#hud.showStatus(play.debugDrawing ? stage.debug.state : '');
  }
}
