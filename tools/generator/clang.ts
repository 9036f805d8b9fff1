import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../..', import.meta.url));

/** Runs one of LLVM's programs from the repository's root, and returns what it prints. */
export const run = (program: string, flags: string[], input = ''): string =>
  execFileSync(program, flags, {
    cwd: repository,
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['pipe', 'pipe', 'inherit'],
  });

export const clang = (flags: string[], input = ''): string =>
  run(process.env.WASM_CC ?? 'clang', ['-std=c11', '-Iinclude', ...flags], input);
