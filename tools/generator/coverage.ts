/** Checks that each binding's idiomatic layer calls every public function, or says why not. */
import { godotSource } from './godot.js';
import type { Model } from './model.js';
import { camelCase } from './names.js';
import { csharpLayer, rustLayer, textIn } from './sources.js';

/** A pattern for the names of functions that have no meaning in a binding, and the reason. */
type Excuses = Record<string, string>;

const EVERYWHERE: Excuses = {
  _defaults$: 'the generated types start from them',
  '^amble_pool_':
    'the pool is no part of the core, and stands in for the threads that an engine has',
};

interface Binding {
  calls: (name: string) => boolean;
  excuses?: Excuses;
}

const mentions = (text: string, prefix: string) => (name: string) =>
  new RegExp(`${prefix}\\b${name}\\b`).test(text);

const whole = (layer: { byHand: string; generated: string }) => layer.byHand + layer.generated;

function bindingsOf(model: Model): Record<string, Binding> {
  // What the nodes call is left out, since a script does not reach the function through them.
  const godot =
    textIn('bindings/godot/src/library', '.c') + textIn('bindings/godot/src/nodes', 'settings.c');
  const godotCalls = mentions((godot + godotSource(model)).replace(/".*?"|\/\*.*?\*\//g, ''), '');
  const npm = textIn('js/src', '.ts');
  return {
    'C#': { calls: mentions(whole(csharpLayer(model)), 'Native\\.') },
    Rust: { calls: mentions(whole(rustLayer(model)), 'sys::') },
    Godot: {
      calls: godotCalls,
      excuses: { _setting_find$: 'a setting is a property of AmbleSettings' },
    },
    npm: {
      calls: (name) =>
        mentions(npm, '\\bc\\.')(camelCase(name)) ||
        mentions(npm, 'backend\\.')(camelCase(name).replace(/2D$/, '')),
      excuses: {
        '_(volume|area)_|_pose_at$': 'these are object literals',
        '_setting_find$|_settings_[gs]et$': 'a setting is a property',
        _set_user$: 'userData is a property, which holds any value',
        '^amble2_state_(un)?pack$': 'packState and unpackState take either kind of state',
      },
    },
  };
}

/** Empty if all is well. */
export function coverageFaults(model: Model): string[] {
  // From the text of all headers too, since amble.h need not include them all.
  const declared = textIn('include', '.h').matchAll(/^(?!typedef)\w[^(;{]*?\b(amble2?_\w+)\(/gm);
  const names = new Set([...declared].map(([, name = '']) => name));
  for (const { name } of model.api.prototypes) names.add(name);

  return Object.entries(bindingsOf(model)).flatMap(([title, { calls, excuses }]) => {
    const left = [...names].filter((name) => !calls(name));
    const patterns = (of: Excuses = {}) => Object.keys(of).map((each) => new RegExp(each));
    const all = patterns({ ...EVERYWHERE, ...excuses });
    return [
      ...left
        .filter((name) => !all.some((each) => each.test(name)))
        .map((name) => `${title} lacks ${name}`),
      ...patterns(excuses)
        .filter((each) => !left.some((name) => each.test(name)))
        .map((each) => `${title} no longer needs the excuse ${each.source}`),
    ];
  });
}
