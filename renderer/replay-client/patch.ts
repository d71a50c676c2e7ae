type Mapper = (value: string) => string;

const applied = (map: Mapper, value: unknown): unknown =>
  typeof value === 'string' || value instanceof URL ? map(String(value)) : value;

/** Passes what is assigned to a property through `map`. */
export function mapProperty(prototype: object, name: string, map: Mapper): void {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, {
    ...descriptor,
    set(value: unknown) {
      descriptor?.set?.call(this, applied(map, value));
    },
  });
}

/** Passes one argument of a function or a constructor through `map`. */
export function mapArgument<Owner extends object>(owner: Owner, name: keyof Owner, index: number, map: Mapper): void {
  const original = owner[name];
  if (typeof original !== 'function') return;
  const changed = (given: unknown[]): unknown[] => given.map((value, i) => (i === index ? applied(map, value) : value));
  owner[name] = new Proxy(original, {
    apply: (target, self, given) => Reflect.apply(target, self, changed(given)),
    construct: (target, given, derived) => Reflect.construct(target, changed(given), derived) as object,
  });
}
