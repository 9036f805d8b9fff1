/** The table of settings, and presets. A preset gives every setting, to spread into `addCharacter`
 * or pass to `configure`. */
import * as c from './generated/c.js';
import { onlyKnown } from './runtime/arguments.js';
import { asCall, NULL, readString } from './runtime/memory.js';
import { camelCase } from './runtime/status.js';

/** A 1.8 m capsule. */
export const defaultSettings = asCall(c.settingsDefaults);

/** For block worlds with unit cells: a box of radius 0.4, skin 0.001, step 1.05 and 'ghost'. */
export const blockySettings = asCall(c.settingsBlocky);

/** For a third-person action game: shaped and double jumps, a dash, wall jumps and a mantle. */
export const actionSettings = asCall(c.settingsAction);

/** For a 2D platformer whose tiles are a unit wide. */
export const platformerSettings = asCall(c.settingsPlatformer2D);

/** For a 2D character seen from above: a circle that flies, with no gravity. */
export const topDownSettings = asCall(c.settingsTopDown2D);

/** The same settings in another unit of length. A factor of 100 turns metres into centimetres. */
export const scaledSettings = asCall((settings: c.SettingsInit, factor: number) => {
  onlyKnown(settings, c.Settings.keys);
  return c.settingsScaled(settings, factor);
});

/** Throws the error that a character would, if one of these settings is out of range. */
export const checkSettings = asCall((settings: c.SettingsInit): void => {
  onlyKnown(settings, c.Settings.keys);
  c.settingsCheck(c.Settings.of(settings));
});

/** What an editor needs to know of a setting. */
export interface SettingInfo extends Omit<c.SettingInfo, 'offset' | SettingText> {
  name: keyof c.Settings;
  /** A heading; the settings of one group are neighbours. */
  group: string;
  help: string;
  /** Empty unless the type is 'choice'. */
  choices: string[];
}

type SettingText = 'name' | 'group' | 'help' | 'choices';

/** Describes every setting. */
export function describeSettings(): SettingInfo[] {
  const all: SettingInfo[] = [];
  for (let at = c.settingAt(0); at !== NULL; at = c.settingAt(all.length)) {
    const { name, group, help, choices, type, unit, defaultValue, min, max, sliderMax } =
      c.SettingInfo.read(at);
    all.push({
      name: camelCase(readString(name)) as keyof c.Settings,
      group: readString(group),
      help: readString(help),
      choices: type === 'choice' ? readString(choices).split(' ') : [],
      ...{ type, unit, defaultValue, min, max, sliderMax },
    });
  }
  return all;
}
