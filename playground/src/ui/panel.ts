import GUI, { type Controller } from 'lil-gui';

import type { Game } from '../game.js';
import { sceneFile, snakeCase } from '../sim/scene-file.js';
import { DT } from '../sim/session.js';
import { cSource } from './c-source.js';
import { element, notify, notifyError } from './hud.js';
import { changeOf, knobsOf, WIDGETS, type Knobs } from './knobs.js';

const MAX_CROWD = 10_000;
/** In a narrower window the panel starts closed. */
const ROOMY_WIDTH = 900;

function saveScene({ session }: Game): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([sceneFile(session)], { type: 'application/json' }));
  link.download = `${session.level.title.toLowerCase().replace(' ', '-')}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
  const part = session.recordedTicks < session.tick ? 'the first ' : '';
  const seconds = (session.recordedTicks * DT).toFixed(1);
  notify(`Saved ${part}${seconds} s. Replay it with: amble run ${link.download}`);
}

async function copyAsC(source: string): Promise<void> {
  element('#code pre', HTMLElement).textContent = source;
  element('#code', HTMLDialogElement).showModal();
  try {
    await navigator.clipboard.writeText(source);
    notify('Copied to the clipboard.');
  } catch {
    notify('The browser refused the clipboard: select the code to copy it.');
  }
}

/** Every setting, live, and the page's commands. */
export class Panel {
  readonly #gui = new GUI({ title: 'Settings', width: 250, closeFolders: true });
  readonly #game: Game;
  readonly #knobs: Knobs;
  /** As they were after the last change that the library took. */
  #accepted: Knobs;
  readonly #controllers = new Map<keyof Knobs, Controller>();

  constructor(game: Game) {
    this.#game = game;
    this.#knobs = knobsOf(game.session.player.character.settings);
    this.#accepted = { ...this.#knobs };
    this.#addCommands();
    this.#addLevelOptions();
    this.#addKnobs();
    this.#gui.open(innerWidth >= ROOMY_WIDTH);
    this.reset();
  }

  /** Shows the settings of a level that has just started. */
  reset(): void {
    const { player, level } = this.#game.session;
    this.#accepted = knobsOf(player.character.settings);
    this.#controllers.get('sideTurn')?.enable(level.dimensions === 3);
    this.#show(this.#accepted);
  }

  toggleFlight(): void {
    this.#controllers.get('mode')?.setValue(this.#knobs.mode === 'walk' ? 'fly' : 'walk');
  }

  #show(knobs: Knobs): void {
    Object.assign(this.#knobs, knobs);
    for (const controller of this.#controllers.values()) controller.updateDisplay();
  }

  #turn(name: keyof Knobs): void {
    try {
      this.#game.session.player.change(changeOf(this.#knobs, name));
      this.#accepted = { ...this.#knobs };
    } catch (error) {
      notifyError('Not changed', error);
      this.#show(this.#accepted);
    }
  }

  #addCommands(): void {
    const game = this.#game;
    this.#gui.add(game, 'firstPerson').name('first person').listen();
    this.#gui.add(game, 'debugDrawing').name('debug drawing').listen();
    const commands = {
      'Open a GLB or OBJ…': () => element('#model', HTMLInputElement).click(),
      'Save what was played': () => saveScene(game),
      'Copy settings as C': () => void copyAsC(cSource(this.#knobs, game.session.level.dimensions)),
    };
    for (const name of Object.keys(commands))
      this.#gui.add(commands, name as keyof typeof commands);
  }

  #addLevelOptions(): void {
    const game = this.#game;
    const folder = this.#gui.addFolder('Level');
    folder.add({ Restart: () => game.open(game.choice) }, 'Restart');
    const crowd = [
      folder.add(game.options, 'count', 100, MAX_CROWD, 100).name('crowd size'),
      folder.add(game.options, 'solid').name('crowd is solid'),
    ];
    for (const controller of crowd) controller.onFinishChange(() => game.open('crowd'));
    const model = [
      folder.add(game.options, 'scale').min(1e-6).name('model scale'),
      folder.add(game.options, 'zUp').name('model is Z-up'),
    ];
    for (const controller of model) {
      controller.onFinishChange(() => {
        if (typeof game.choice === 'object') game.open(game.choice);
      });
    }
  }

  #addKnobs(): void {
    const folders = new Map<string, GUI>();
    for (const name of Object.keys(WIDGETS) as (keyof Knobs)[]) {
      const [title, widget] = WIDGETS[name];
      const folder = folders.get(title) ?? this.#gui.addFolder(title);
      folders.set(title, folder);
      const [min, max, step] = widget ?? [];
      const controller =
        typeof min === 'string'
          ? folder.add(this.#knobs, name, widget as Knobs[typeof name][])
          : folder.add(
              this.#knobs,
              name,
              min,
              max as number | undefined,
              step as number | undefined,
            );
      controller.name(snakeCase(name).replaceAll('_', ' ')).onChange(() => this.#turn(name));
      this.#controllers.set(name, controller);
    }
  }
}
