import {
  actionSettings,
  blockySettings,
  defaultSettings,
  platformerSettings,
  type Settings,
} from 'amble';

export const PRESETS = {
  default: defaultSettings,
  action: actionSettings,
  platformer: platformerSettings,
  blocky: blockySettings,
} satisfies Record<string, () => Settings>;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
