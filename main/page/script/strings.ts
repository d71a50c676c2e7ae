import type { AnyNode } from 'acorn';

/** Stands in a string for a part that only running the script would tell. */
export const UNKNOWN = '\0';
/** `a = a + a` doubles a string with each statement. */
const MAX_STRING_CHARS = 16_384;
const GLOBAL_PREFIX = /^(?:(?:window|self|top|parent|globalThis|document)\.)+/;
const URL_PARTS = ['href', 'origin', 'protocol', 'host', 'hostname', 'pathname', 'search', 'hash'] as const;

/** `window.top.location['href']` gives `location.href`. */
export function nameOf(node: AnyNode): string {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression') return UNKNOWN;
  const { object, property, computed } = node;
  const member = property.type === 'Literal' ? String(property.value) : computed ? UNKNOWN : nameOf(property);
  return `${nameOf(object)}.${member}`.replace(GLOBAL_PREFIX, '');
}

/** The values of a script's variables, as far as they are made of literals and of the page's own address. */
export class Strings {
  private readonly values = new Map<string, string>();

  constructor(url: URL) {
    for (const part of URL_PARTS) this.values.set(`location.${part}`, url[part]);
    for (const name of ['location', 'URL']) this.values.set(name, url.href);
  }

  has(name: string): boolean {
    return this.values.has(name);
  }

  set(name: string, value: string): void {
    if (!name.includes(UNKNOWN)) this.values.set(name, value);
  }

  valueOf(node: AnyNode | null | undefined): string {
    const value = node ? this.evaluate(node) : UNKNOWN;
    return value.length <= MAX_STRING_CHARS ? value : UNKNOWN;
  }

  private evaluate(node: AnyNode): string {
    switch (node.type) {
      case 'Literal':
        return String(node.value);
      case 'TemplateLiteral':
        return node.quasis
          .map(({ value, tail }, index) => value.cooked + (tail ? '' : this.valueOf(node.expressions[index])))
          .join('');
      case 'BinaryExpression':
        return node.operator === '+' ? this.valueOf(node.left) + this.valueOf(node.right) : UNKNOWN;
      default:
        return this.values.get(nameOf(node)) ?? UNKNOWN;
    }
  }
}
