import { CROWD_RANGES } from '../levels/crowd.js';
import type { Model } from '../levels/custom.js';
import type { Play } from '../play.js';
import { cSource } from '../tuning/c-source.js';
import { KNOBS, type Knob, type Range } from '../tuning/knobs.js';
import { PRESET_NAMES } from '../tuning/presets.js';
import { Tuning } from '../tuning/tuning.js';
import { button, element, tag } from './dom.js';
import { lengthOf, saveScene, showAndCopy } from './exports.js';
import { Field, type FieldOptions } from './field.js';

/** In a narrower window the panel starts closed. */
const ROOMY_WIDTH = 900;
const OWN_PRESET = 'as level';
const FLAG: Range = { type: 'flag', min: 0, max: 1, choices: [] };
const SCALE: Range = { type: 'real', min: 1e-6, max: 1e6, choices: [] };

const folder = (title: string, ...content: Node[]) =>
  tag('details', {}, tag('summary', {}, title), ...content);

/** Every setting, live, and the page's commands. */
export class Panel {
  readonly #play: Play;
  readonly #fields: Field[] = [];
  readonly #reset: HTMLButtonElement;
  readonly #crowdOptions = tag('div');
  readonly #modelOptions = tag('div');
  readonly #earlier = tag('div');

  constructor(play: Play) {
    this.#play = play;
    this.#reset = button('Reset the tuning', () => play.tune(new Tuning()));
    const groups = [...new Set(KNOBS.map(({ group }) => group))].map((title) =>
      folder(
        title,
        ...KNOBS.filter(({ group }) => group === title).map((knob) => this.#knob(knob)),
      ),
    );
    const panel = element('#panel', HTMLDetailsElement);
    panel.open = innerWidth >= ROOMY_WIDTH;
    panel.append(this.#preset(), this.#reset, this.#levelFolder(), this.#savingFolder(), ...groups);
  }

  refresh(): void {
    const { choice, tuning, earlier } = this.#play;
    for (const field of this.#fields) field.refresh();
    this.#reset.hidden = !tuning.preset && tuning.changes.size === 0;
    this.#crowdOptions.hidden = choice !== 'crowd';
    this.#modelOptions.hidden = typeof choice === 'string';
    const saves = earlier.map((session) =>
      button(`Save earlier: ${session.level.title}, ${lengthOf(session)}`, () =>
        saveScene(session),
      ),
    );
    this.#earlier.replaceChildren(...saves);
  }

  #field(options: FieldOptions): HTMLElement {
    const field = new Field(options);
    this.#fields.push(field);
    return field.row;
  }

  #preset(): HTMLElement {
    const play = this.#play;
    return this.#field({
      ...{ ...FLAG, type: 'choice', choices: [OWN_PRESET, ...PRESET_NAMES] },
      name: 'preset',
      help: 'What you change below lies over it.',
      get: () => play.tuning.preset ?? OWN_PRESET,
      set: (choice) =>
        play.tune(play.tuning.withPreset(PRESET_NAMES.find((name) => name === choice))),
    });
  }

  #knob(knob: Knob): HTMLElement {
    const play = this.#play;
    return this.#field({
      ...knob,
      name: knob.name.replaceAll('_', ' '),
      suffix: knob.unit === 'angle' ? '°' : '',
      live: true,
      get: () => play.tuning.read(knob, play.session.level),
      set: (value) => play.tune(play.tuning.with(knob.name, value)),
      undo: {
        offered: () => play.tuning.changes.has(knob.name),
        run: () => play.tune(play.tuning.with(knob.name)),
      },
    });
  }

  #levelFolder(): HTMLElement {
    const play = this.#play;
    const crowdOption = (name: string, key: 'count' | 'solid') =>
      this.#field({
        ...CROWD_RANGES[key],
        name,
        sliderMax: CROWD_RANGES[key].max,
        get: () => play.crowd[key],
        set: (value) => play.open('crowd', { ...play.crowd, [key]: value }),
      });
    const modelOption = (name: string, key: 'scale' | 'zUp', range: Range) =>
      this.#field({
        ...range,
        name,
        get: () => (typeof play.choice === 'object' ? play.choice[key] : ''),
        set: (value) => play.open({ ...(play.choice as Model), [key]: value }),
      });
    this.#crowdOptions.append(
      crowdOption('crowd size', 'count'),
      crowdOption('crowd is solid', 'solid'),
    );
    this.#modelOptions.append(
      modelOption('model scale', 'scale', SCALE),
      modelOption('model is Z-up', 'zUp', FLAG),
      button('Try another start', () => play.tryAnotherStart()),
    );
    return folder(
      'Level',
      button('Open a GLB, glTF or OBJ…', () => element('#model', HTMLInputElement).click()),
      this.#crowdOptions,
      this.#modelOptions,
      button('Start here', () => play.startHere()),
      button('Restart', () => play.open(play.choice)),
      button('Debug drawing', () => (play.debugDrawing = !play.debugDrawing)),
    );
  }

  #savingFolder(): HTMLElement {
    const play = this.#play;
    const copyAsC = () => {
      const { level } = play.session;
      void showAndCopy(cSource(play.tuning.traits(level), level.dimensions));
    };
    return folder(
      'Save and share',
      button('Copy the address', () => void showAndCopy(location.href)),
      button('Copy settings as C', copyAsC),
      button('Save what was played', () => saveScene(play.session)),
      this.#earlier,
    );
  }
}
