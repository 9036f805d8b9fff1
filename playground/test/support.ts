import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../..', import.meta.url));

const scratchFolder = fs.mkdtempSync(path.join(os.tmpdir(), 'amble-'));
after(() => fs.rmSync(scratchFolder, { recursive: true }));

export function scratchFile(name: string, content: string | Uint8Array): string {
  const file = path.join(scratchFolder, name);
  fs.writeFileSync(file, content);
  return file;
}

export interface TraceLine {
  tick: number;
  character: string;
  position: number[];
  velocity: number[];
}

/** Plays a scene file with the native command. */
export function replay(file: string): TraceLine[] {
  const command = process.env.AMBLE ?? path.join(repository, 'build/amble');
  assert.ok(fs.existsSync(command), `${command} is missing: run make first`);
  const trace = execFileSync(command, ['run', file, '--trace', '-'], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return trace
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as TraceLine);
}

export function near(actual: number | undefined, expected: number, tolerance = 1e-6): void {
  assert.ok(Math.abs((actual ?? NaN) - expected) <= tolerance, `${actual} is not ${expected}`);
}
