interface Configurable {
  readonly settings: object;
  configure(changes: object): void;
}

/** Makes each setting a property, so that assigning to one does what it seems to. */
export function defineSettings(prototype: Configurable, keys: readonly string[]): void {
  const base = Object.getPrototypeOf(prototype) as object;
  for (const key of keys) {
    Object.defineProperty(prototype, key, {
      get(this: Configurable): unknown {
        return key in base ? Reflect.get(base, key, this) : Reflect.get(this.settings, key);
      },
      set(this: Configurable, value: unknown) {
        this.configure({ [key]: value });
      },
    });
  }
}
