/** One row of the panel. What is typed counts once it is entered, and is taken exactly or refused. */
import { parse, type Range, type Value } from '../tuning/knobs.js';
import { button, tag } from './dom.js';
import { messageOf } from './notice.js';

export interface FieldOptions extends Range {
  name: string;
  help?: string;
  /** With none, there is no slider. */
  sliderMax?: number;
  suffix?: string;
  get(): Value;
  /** Throws if the value is refused. */
  set(value: Value): void;
  /** Sliding sets the value all the way, and not only at the end. */
  live?: boolean;
  /** Takes a change back. */
  undo?: { offered(): boolean; run(): void };
}

/** A slider has about this many stops, at round numbers. */
const STOPS = 100;

function textOf(value: Value): string {
  return typeof value === 'number' && value > 1e15 ? value.toPrecision(2) : String(value);
}

export class Field {
  readonly row = tag('div', { className: 'field' });
  readonly #options: FieldOptions;
  readonly #input: HTMLInputElement | HTMLSelectElement;
  readonly #slider?: HTMLInputElement;
  readonly #undo: HTMLButtonElement;
  readonly #complaint = tag('p', { role: 'alert' });

  constructor(options: FieldOptions) {
    const { name, help = '', type, choices, sliderMax, suffix = '' } = options;
    this.#options = options;
    const input = (this.#input =
      type === 'choice'
        ? tag('select', {}, ...choices.map((choice) => new Option(choice)))
        : tag('input', { type: type === 'flag' ? 'checkbox' : 'text', spellcheck: false }));
    input.id = `field-${name.replaceAll(' ', '-')}`;
    input.onchange = () => {
      this.#enter(input.type === 'checkbox' ? String(input.checked) : input.value);
      if (type === 'choice') input.blur();
    };
    input.onkeydown = ({ key }) => {
      if (key === 'Escape') this.refresh();
      if (key === 'Escape' || key === 'Enter') input.blur();
    };
    this.#undo = button('↺', () => options.undo?.run());
    this.#undo.ariaLabel = `reset ${name}`;
    this.row.title = help;
    this.row.append(tag('label', { htmlFor: input.id }, name), this.#undo, input);
    if (sliderMax !== undefined && input.type === 'text') {
      this.#slider = this.#makeSlider(sliderMax);
      const ends = [this.#slider.min, this.#slider.max].map((end) =>
        tag('small', {}, end + suffix),
      );
      this.row.append(tag('div', {}, ends[0] ?? '', this.#slider, ends[1] ?? ''));
    }
    this.row.append(this.#complaint);
  }

  refresh(): void {
    const value = this.#options.get();
    if (typeof value === 'boolean') Object.assign(this.#input, { checked: value });
    else this.#input.value = textOf(value);
    if (this.#slider) this.#slider.value = String(value);
    this.#undo.hidden = !this.#options.undo?.offered();
    this.#complaint.textContent = '';
  }

  #makeSlider(max: number): HTMLInputElement {
    const { name, type, min, live } = this.#options;
    const step =
      type === 'real' ? Number(`1e${Math.floor(Math.log10((max - min) / STOPS) + 0.1)}`) : 1;
    const first = min > 0 ? Math.max(min, step) : min;
    const slider = tag('input', { type: 'range', ariaLabel: `${name} slider` });
    Object.assign(slider, { min: first, max, step });
    slider[live ? 'oninput' : 'onchange'] = () => this.#enter(slider.value);
    return slider;
  }

  #enter(text: string): void {
    let complaint = '';
    try {
      this.#options.set(parse(this.#options, text));
    } catch (error) {
      complaint = `Not changed: ${messageOf(error)}`;
    }
    this.refresh();
    this.#complaint.textContent = complaint;
  }
}
