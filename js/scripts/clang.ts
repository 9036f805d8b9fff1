import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../..', import.meta.url));

const TOOLS_HINT = `clang could not build for WebAssembly. It needs wasm-ld, wasi-libc and its runtime:
  apt-get install clang lld wasi-libc libclang-rt-dev-wasm32
Or point WASM_CC at the clang of a WASI SDK.`;

/** Runs clang for WebAssembly from the repository's root, and returns what it prints. */
export function clang(flags: string[], input = ''): string {
  const common = ['--target=wasm32-wasi', '-std=c11', '-Iinclude', '-Isrc', '-Ijs/wasm'];
  try {
    return execFileSync(process.env.WASM_CC ?? 'clang', [...common, ...flags], {
      cwd: repository,
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
  } catch {
    console.error(TOOLS_HINT);
    process.exit(1);
  }
}
