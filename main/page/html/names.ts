import { charCodeAt } from '../../util/code-units.ts';

const MAX_PACKED_CHARS = 5;

/** Looks up a tag or attribute name by its position in the HTML, without allocating a string for short names. */
export class NameTable<Value> {
  private readonly byCode = new Map<number, Value>();
  private readonly byName = new Map<string, Value>();

  /** `describe` gets a name in lower case. Only the `known` names are cached, so a page cannot grow the table. */
  constructor(
    known: Iterable<string>,
    private readonly describe: (name: string) => Value,
  ) {
    for (const name of known) {
      const value = describe(name);
      const code = codeOf(name, 0, name.length);
      this.byName.set(name, value);
      if (code > 0) this.byCode.set(code, value);
    }
  }

  at(text: string, start = 0, end = text.length): Value {
    const short = this.byCode.get(codeOf(text, start, end));
    if (short !== undefined) return short;
    const name = text.slice(start, end).toLowerCase();
    return this.byName.get(name) ?? this.describe(name);
  }
}

/** Packs a name into one number, six bits a letter or digit. 0 where it is too long or has another character. */
function codeOf(text: string, start: number, end: number): number {
  if (end - start > MAX_PACKED_CHARS) return 0;
  let code = 0;
  for (let index = start; index < end; index++) {
    const unit = charCodeAt(text, index);
    const lower = unit | 0x20;
    if (lower >= 0x61 && lower <= 0x7a) code = (code << 6) | (lower - 0x60);
    else if (unit >= 0x30 && unit <= 0x39) code = (code << 6) | unit;
    else return 0;
  }
  return code;
}
