/** The one generator: it writes each low layer from the public headers. js/scripts/build.ts calls it
 * for TypeScript.
 *
 *   main.ts twins [--check]     src/planar/twins.h, which is committed; --check fails if it is stale
 *   main.ts csharp|rust|godot   these are not committed
 *   main.ts coverage            fails if a binding lacks a call, which is then to be written by hand
 */
import fs from 'node:fs';

import { repository, run } from './clang.js';
import { coverageFaults } from './coverage.js';
import { godotSource } from './godot.js';
import { readApi } from './headers.js';
import { Model } from './model.js';
import { twinsSource } from './planar.js';
import { sysSource } from './rust-sys.js';
import { csharpLayer, rustLayer, textIn } from './sources.js';

const [job = '', option] = process.argv.slice(2);
const check = option === '--check';

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const isFresh = (output: string, text: string) =>
  fs.existsSync(output) && fs.readFileSync(output, 'utf8') === text;

/** An unchanged file keeps its date, and so is not compiled again. */
function write(output: string, text: string): void {
  if (!isFresh(output, text)) fs.writeFileSync(output, text);
}

const JOBS: Record<string, ((model: Model) => void) | undefined> = {
  twins({ api }) {
    const output = 'src/planar/twins.h';
    const source = twinsSource(api, textIn('src/planar', '.c'));
    const formatted = run('clang-format', [`--assume-filename=${output}`], source);
    if (check && !isFresh(output, formatted)) fail(`${output} is out of date. Run: make generate`);
    write(output, formatted);
  },
  csharp(model) {
    write('bindings/csharp/Amble/Generated.cs', csharpLayer(model).generated);
  },
  godot(model) {
    write('bindings/godot/src/library/generated.inc', godotSource(model));
  },
  rust(model) {
    const formatted = (source: string) => run('rustfmt', ['--edition=2021'], source);
    write('bindings/rust/amble-sys/src/generated.rs', formatted(sysSource(model.api)));
    write('bindings/rust/amble/src/generated.rs', formatted(rustLayer(model).generated));
  },
  coverage(model) {
    const faults = coverageFaults(model);
    if (faults.length > 0) fail(faults.join('\n'));
  },
};

process.chdir(repository);
(JOBS[job] ?? fail(`The jobs are: ${Object.keys(JOBS).join(', ')}`))(new Model(readApi()));
