/** Presets. Each gives every setting, to spread into `addCharacter` or pass to `configure`. */
import * as c from './generated/c.js';
import { onlyKnown } from './runtime/arguments.js';
import { asCall } from './runtime/memory.js';

/** A 1.8 m capsule. */
export const defaultSettings = asCall(c.settingsDefaults);

/** For block worlds with unit cells: a box of radius 0.4, skin 0.001, step 1.05 and 'ghost'. */
export const blockySettings = asCall(c.settingsBlocky);

/** For a 2D character seen from above: a circle that flies, with no gravity. */
export const topDownSettings = asCall(c.settingsTopDown2D);

/** The same settings in another unit of length. A factor of 100 turns metres into centimetres. */
export const scaledSettings = asCall((settings: c.SettingsInit, factor: number) => {
  onlyKnown(settings, c.Settings.keys);
  return c.settingsScaled(settings, factor);
});
