/** The one generator: it writes each low layer from the public headers. js/scripts/build.ts calls it
 * for TypeScript.
 *
 *   main.ts twins [--check]     src/planar/twins.h, which is committed; --check fails if it is stale
 *   main.ts csharp [--check]    these two are not; --check fails if the safe layer lacks a call
 *   main.ts rust [--check]
 *   main.ts godot
 */
import fs from 'node:fs';
import path from 'node:path';

import { repository, run } from './clang.js';
import { csharpSource, fitsCSharp } from './csharp.js';
import { godotSource } from './godot.js';
import { readApi } from './headers.js';
import { Model } from './model.js';
import { twinsSource } from './planar.js';
import { sysSource } from './rust-sys.js';
import { rustSource } from './rust.js';

const [job = '', option] = process.argv.slice(2);
const check = option === '--check';

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** The text of a folder's files, but for the one that is generated. */
const textBeside = (output: string, extension: string) =>
  fs
    .readdirSync(path.dirname(output))
    .filter((name) => name.endsWith(extension) && name !== path.basename(output))
    .map((name) => fs.readFileSync(path.join(path.dirname(output), name), 'utf8'))
    .join('\n');

const isFresh = (output: string, text: string) =>
  fs.existsSync(output) && fs.readFileSync(output, 'utf8') === text;

/** An unchanged file keeps its date, and so is not compiled again. */
function write(output: string, text: string): void {
  if (!isFresh(output, text)) fs.writeFileSync(output, text);
}

function requireWhole(missing: string[]): void {
  if (check && missing.length > 0) fail(`These must be written by hand: ${missing.join(', ')}`);
}

const JOBS: Record<string, ((model: Model) => void) | undefined> = {
  twins({ api }) {
    const output = 'src/planar/twins.h';
    const source = twinsSource(api, textBeside(output, '.c'));
    const formatted = run('clang-format', [`--assume-filename=${output}`], source);
    if (check && !isFresh(output, formatted)) fail(`${output} is out of date. Run: make generate`);
    write(output, formatted);
  },
  csharp(model) {
    const output = 'bindings/csharp/Amble/Generated.cs';
    const { calls, missing } = model.calls(textBeside(output, '.cs'), fitsCSharp(model));
    write(output, csharpSource(model, calls));
    requireWhole(missing);
  },
  godot(model) {
    write('bindings/godot/src/library/generated.inc', godotSource(model));
  },
  rust(model) {
    const output = 'bindings/rust/amble/src/generated.rs';
    const { calls, missing } = model.calls(textBeside(output, '.rs'));
    const formatted = (source: string) => run('rustfmt', ['--edition=2021'], source);
    write('bindings/rust/amble-sys/src/generated.rs', formatted(sysSource(model.api)));
    write(output, formatted(rustSource(model, calls)));
    requireWhole(missing);
  },
};

process.chdir(repository);
(JOBS[job] ?? fail(`The jobs are: ${Object.keys(JOBS).join(', ')}`))(new Model(readApi()));
