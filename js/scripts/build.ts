/** Builds dist/: the library as WebAssembly, its bindings, then the package. A step whose inputs
 * have not changed is skipped. */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

import { clang, repository } from '../../tools/generator/clang.js';
import { readApi, type Api } from '../../tools/generator/headers.js';
import { bindingsSource, isImport } from '../../tools/generator/typescript.js';

const TOOLS_HINT = `clang could not build for WebAssembly. It needs wasm-ld, wasi-libc and its runtime:
  apt-get install clang lld wasi-libc libclang-rt-dev-wasm32
Or point WASM_CC at the clang of a WASI SDK.`;

const WASM_FLAGS = [
  ...['--target=wasm32-wasi', '-Isrc'],
  ...['-O2', '-flto', '-Wall', '-Wextra', '-Werror=incompatible-pointer-types'],
  ...[
    '-ffp-contract=off',
    '-fno-math-errno',
    '-msimd128',
    '-mbulk-memory',
    '-mnontrapping-fptoint',
  ],
  ...['-mexec-model=reactor', '-Wl,--strip-all'],
  // With the stack first, an overflow traps where it would otherwise overwrite the data.
  ...['-Wl,--stack-first', '-Wl,-z,stack-size=1048576'],
  // Up to 2 GiB, an address is the same number whether it is read as signed or not.
  '-Wl,--max-memory=2147483648',
];

const filesIn = (...folders: string[]) =>
  folders.flatMap((folder) =>
    fs
      .readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((name) => path.join(folder, name))
      .filter((file) => fs.statSync(file).isFile())
      .sort(),
  );

function step(title: string, inputs: string[], output: string, run: () => void): void {
  const hash = createHash('sha256');
  for (const file of inputs) hash.update(file).update(fs.readFileSync(file));
  const digest = hash.digest('hex');
  const stamp = `js/build/${path.basename(output)}.sha256`;
  if (fs.existsSync(output) && fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === digest) {
    return;
  }
  console.error(`Building ${title}`);
  fs.rmSync(stamp, { force: true });
  run();
  fs.writeFileSync(stamp, digest);
}

function compile(): Api {
  // An install from git has no `make` before it. Where there is no shell, clang's error says it all.
  if (!process.env.WASM_CC) spawnSync('sh', ['tools/setup.sh', 'wasm'], { stdio: 'inherit' });
  try {
    const api = readApi({ header: 'js/wasm/glue.h', target: 'wasm32-wasi' });
    const exports = api.prototypes.filter((each) => !isImport(each));
    clang([
      ...WASM_FLAGS,
      ...exports.map(({ name }) => `-Wl,--export=${name}`),
      ...filesIn('src', 'js/wasm').filter((file) => file.endsWith('.c')),
      ...['-o', 'js/build/amble.wasm'],
    ]);
    return api;
  } catch {
    console.error(TOOLS_HINT);
    process.exit(1);
  }
}

function buildLibrary(): void {
  const api = compile();
  // Inside a module, the binary needs nothing of a bundler, a server or a file system.
  const binary = fs.readFileSync('js/build/amble.wasm').toString('base64');
  fs.mkdirSync('js/src/generated', { recursive: true });
  fs.writeFileSync('js/src/generated/binary.ts', `export const binary: string = '${binary}';\n`);
  fs.writeFileSync('js/src/generated/c.ts', bindingsSource(api));
}

function buildPackage(): void {
  fs.rmSync('js/dist', { recursive: true, force: true });
  const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const command = [compiler, '-p', 'js/tsconfig.build.json'];
  if (spawnSync(process.execPath, command, { stdio: 'inherit' }).status !== 0) process.exit(1);
  fs.copyFileSync('LICENSE', 'js/LICENSE');
}

process.chdir(repository);
fs.mkdirSync('js/build', { recursive: true });
const libraryInputs = filesIn('include', 'src', 'js/wasm', 'js/scripts', 'tools/generator');
step('the library as WebAssembly', libraryInputs, 'js/src/generated/c.ts', buildLibrary);
const packageInputs = [...filesIn('js/src'), 'js/tsconfig.json', 'js/tsconfig.build.json'];
step('the npm package', packageInputs, 'js/dist/index.js', buildPackage);
