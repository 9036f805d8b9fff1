/** The one generator: it writes each low layer from the public headers.
 *
 *   main.ts twins [--check]    src/planar/twins.h, which is committed
 */
import fs from 'node:fs';

import { repository, run } from './clang.js';
import { readApi } from './headers.js';
import { twinsSource } from './planar.js';

function twins(check: boolean): void {
  const output = 'src/planar/twins.h';
  const callers = fs
    .readdirSync('src/planar')
    .filter((name) => name.endsWith('.c'))
    .map((name) => fs.readFileSync(`src/planar/${name}`, 'utf8'));
  const source = twinsSource(readApi(), callers.join('\n'));
  const formatted = run('clang-format', [`--assume-filename=${output}`], source);
  if (fs.existsSync(output) && fs.readFileSync(output, 'utf8') === formatted) return;
  if (check) throw new Error(`${output} is out of date. Run: make generate`);
  fs.writeFileSync(output, formatted);
}

const [job, argument = ''] = process.argv.slice(2);
process.chdir(repository);
if (job === 'twins') twins(argument === '--check');
else throw new Error(`there is no job "${job ?? ''}"`);
