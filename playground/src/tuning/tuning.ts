import { checkSettings, type Settings } from 'amble';

import { radians } from '../levels/kit.js';
import type { Level } from '../levels/level.js';
import type { Traits } from '../sim/actor.js';
import { FULL_MASK, KNOBS, toSetting, toValue, type Knob, type Value } from './knobs.js';
import { PRESETS, type PresetName } from './presets.js';

type Tunable = Pick<Level, 'preset' | 'settings' | 'dimensions'>;

/** What the user has changed. It lies over whichever level is played, and is never altered. */
export class Tuning {
  constructor(
    /** In place of the level's own. */
    readonly preset?: PresetName,
    readonly changes: ReadonlyMap<string, Value> = new Map(),
  ) {}

  withPreset(preset?: PresetName): Tuning {
    return new Tuning(preset, this.changes);
  }

  /** With no value, the knob goes back to the preset's. */
  with(name: string, value?: Value): Tuning {
    const changes = new Map(this.changes);
    if (value === undefined) changes.delete(name);
    else changes.set(name, value);
    return new Tuning(this.preset, changes);
  }

  read(knob: Knob, level: Tunable): Value {
    const own = knob.name === 'mask' ? FULL_MASK : 0;
    return (
      this.changes.get(knob.name) ??
      (knob.setting ? toValue(knob, this.#base(level)[knob.setting]) : own)
    );
  }

  /** Throws the library's error if it would refuse the settings. */
  traits(level: Tunable): Traits & { settings: Settings } {
    const settings = this.#base(level);
    for (const knob of KNOBS) {
      const value = this.changes.get(knob.name);
      if (knob.setting && value !== undefined) {
        Object.assign(settings, { [knob.setting]: toSetting(knob, value) });
      }
    }
    checkSettings(settings);
    const angle = (name: string) => radians(Number(this.changes.get(name) ?? 0));
    const [tilt, turn] = [angle('up_tilt'), angle('side_turn')];
    return {
      settings,
      mask: Number(this.changes.get('mask') ?? FULL_MASK),
      up: { x: Math.sin(tilt), y: Math.cos(tilt), z: 0 },
      ...(level.dimensions === 3 && { side: { x: Math.cos(turn), y: 0, z: Math.sin(turn) } }),
    };
  }

  #base({ preset = 'default', settings }: Tunable): Settings {
    return { ...PRESETS[this.preset ?? preset](), ...settings };
  }
}
