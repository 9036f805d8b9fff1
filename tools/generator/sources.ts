/** The text of each binding's idiomatic layer: what is written by hand, and what is generated. */
import fs from 'node:fs';
import path from 'node:path';

import { csharpSource, fitsCSharp, flatWorldSource } from './csharp.js';
import type { Model } from './model.js';
import { rustSource } from './rust.js';

/** The files of a folder and of those below it, but for what is generated or built. */
export const textIn = (folder: string, ending: string) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending) && !/generated|^obj\b/i.test(name))
    .map((name) => fs.readFileSync(path.join(folder, name), 'utf8'))
    .join('\n');

export function csharpLayer(model: Model) {
  const byHand = textIn('bindings/csharp/Amble', '.cs');
  const world = fs.readFileSync('bindings/csharp/Amble/World.cs', 'utf8');
  const flatWorld = flatWorldSource(model, world, byHand);
  const calls = model.calls(byHand + flatWorld, fitsCSharp(model));
  return { byHand, generated: csharpSource(model, calls, flatWorld) };
}

export function rustLayer(model: Model) {
  const byHand = textIn('bindings/rust/amble/src', '.rs');
  return { byHand, generated: rustSource(model, model.calls(byHand)) };
}
