import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const packageFolder = fileURLToPath(new URL('..', import.meta.url));
const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');

/** Each block of code on a page is a whole program. */
function examplesIn(page: string): string[] {
  const text = fs.readFileSync(path.join(packageFolder, page), 'utf8');
  return [...text.matchAll(/^```[jt]s\n(.*?)^```/gms)].map(([, code = '']) => code);
}

const promisedBy = (code: string) =>
  [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => line).join('\n');

test('the recipes for engines print what they say', () => {
  const recipes = examplesIn('../docs/web-engines.md');
  assert.equal(recipes.length, 3);
  for (const input of recipes) {
    const options = { cwd: packageFolder, input, encoding: 'utf8' } as const;
    const printed = execFileSync(process.execPath, ['--input-type=module'], options);
    assert.equal(printed.trim().split('\n').at(-1), promisedBy(input));
  }
});

test("the tarball runs the manual's examples in an empty project", (context) => {
  const project = fs.mkdtempSync(path.join(os.tmpdir(), 'amble-'));
  context.after(() => fs.rmSync(project, { recursive: true }));
  // Without npm's own variables, the commands do not know of this workspace.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_TEST)/.test(name)),
  );
  const run = (command: string, ...words: string[]) =>
    execFileSync(command, words, { cwd: project, env, encoding: 'utf8' }).trim();

  fs.writeFileSync(path.join(project, 'package.json'), '{ "type": "module" }');
  const tarball = run('npm', 'pack', '--silent', '--ignore-scripts', packageFolder);
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);
  for (const file of ['LICENSE', 'README.md']) {
    assert.ok(fs.existsSync(path.join(project, 'node_modules/amble', file)), file);
  }

  assert.equal(run(process.execPath, '-p', 'require("amble/package.json").name'), 'amble');

  const examples = [...examplesIn('README.md'), ...examplesIn('../docs/javascript.md')];
  const files = examples.map((code, index) => {
    fs.writeFileSync(path.join(project, `example${index}.ts`), code);
    return `example${index}`;
  });
  assert.ok(files.length > 2);
  const options = ['--strict', '--module', 'nodenext', '--target', 'es2022'];
  run(process.execPath, compiler, ...options, ...files.map((file) => `${file}.ts`));
  examples.forEach((code, index) => {
    assert.equal(run(process.execPath, `example${index}.js`), promisedBy(code));
  });
});
