/** The one WebAssembly instance, which all worlds share. */
import { binary } from '../generated/binary.js';
import type { Exports, Imports } from '../generated/c.js';

/** JavaScript's side of the callbacks. The first argument of each is the context. */
export type Callbacks = Partial<Imports>;

/** By the context that C hands back. */
export const callbacksByContext = new Map<number, Callbacks>();

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

type RawCallback = (context: number, a: number, b: number, c: number) => unknown;

const forward =
  (name: keyof Imports): RawCallback =>
  (context, a, b, c) =>
    (callbacksByContext.get(context)?.[name] as RawCallback | undefined)?.(context, a, b, c);

function instantiate() {
  const module = new WebAssembly.Module(decode(binary));
  const host = Object.fromEntries(
    WebAssembly.Module.imports(module).map(({ name }) => [name, forward(name as keyof Imports)]),
  );
  const { exports } = new WebAssembly.Instance(module, { host });
  (exports._initialize as () => void)();
  return exports as unknown as Exports & { memory: WebAssembly.Memory };
}

export const wasm = instantiate();
