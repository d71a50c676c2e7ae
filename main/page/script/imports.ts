// The files that a script loads by a literal address, found without running it.
import type { LoadingPage } from '../page.ts';

export type { LoadingPage };

export interface Specifier {
  name: string;
  /** Of the string, with its quotes. */
  start: number;
  end: number;
}

const MAX_MAPPED_NAMES = 2000;
const MAY_IMPORT = /\b(?:import|export)\b/;
const RELATIVE = /^\.{0,2}\//;
const STRING = /(["'`])((?:(?!\$\{)[^"'`\\\s]){1,2000})\1/.source;
/** Its address is relative to the page, and not to the script that starts it. */
const WORKER = new RegExp(`(?:\\bnew\\s+(?:Shared)?Worker|[wW]orklet\\.addModule)\\s*\\(\\s*${STRING}\\s*[,)]`, 'g');
/** How bundlers name a worker, an image or WebAssembly. */
const BESIDE_MODULE = new RegExp(
  `\\bnew\\s+URL\\s*\\(\\s*(?:""\\s*\\+\\s*)?${STRING}\\s*,\\s*import\\.meta\\.url`,
  'g',
);
const IMPORT_SCRIPTS = /\bimportScripts\s*\(((?:\s*["'][^"'\s]{1,2000}["']\s*[,)]){1,50})/g;

/** Of static imports, and of dynamic ones that name a plain string. None where the script cannot be read. */
export async function specifiersIn(script: string): Promise<Specifier[]> {
  if (!MAY_IMPORT.test(script)) return [];
  const { init, parse } = await import('es-module-lexer');
  await init();
  try {
    return parse(script)[0].flatMap((found) => {
      const { specifier: name, start, end } = found;
      if (!name || (found.type === 'dynamic' && found.glob)) return [];
      return found.type === 'dynamic' ? { name, start, end } : { name, start: start - 1, end: end + 1 };
    });
  } catch {
    return [];
  }
}

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === 'object' && value !== null ? Object.entries(value) : [];

const absolute = (name: string, base: string): string | undefined =>
  (RELATIVE.test(name) ? URL.parse(name, base) : URL.parse(name))?.href;

/** Longest name first. The entries of `scopes` come after those for all modules, and so only fill their gaps. */
export function readImportMap(json: string, base: string): LoadingPage['imports'] {
  let map: Map<string, unknown>;
  try {
    map = new Map(entriesOf(JSON.parse(json)));
  } catch {
    return [];
  }
  return [map.get('imports'), ...entriesOf(map.get('scopes')).map(([, scope]) => scope)]
    .flatMap(entriesOf)
    .slice(0, MAX_MAPPED_NAMES)
    .flatMap(([name, target]): LoadingPage['imports'] => {
      const url = typeof target === 'string' && absolute(target, base);
      return url ? [[absolute(name, base) ?? name, url]] : [];
    })
    .sort(([one], [other]) => other.length - one.length);
}

/** Undefined for a bare name, such as `react`, that the page does not map. */
export function resolveSpecifier(name: string, url: string, { imports }: LoadingPage): string | undefined {
  const plain = absolute(name, url);
  const asked = plain ?? name;
  const mapped = imports.find(([from]) => from === asked || (from.endsWith('/') && asked.startsWith(from)));
  return mapped ? mapped[1] + asked.slice(mapped[0].length) : plain;
}

/** Absolute. `url` is the script's own, or the page's base for a script that stands in it. */
export async function addressesInScript(script: string, url: string, page: LoadingPage): Promise<string[]> {
  const strings = (pattern: RegExp): string[] => [...script.matchAll(pattern)].map((found) => found[2] ?? '');
  const classic = [...script.matchAll(IMPORT_SCRIPTS)].flatMap(([, list = '']) => list.match(/[^"'\s,)]+/g) ?? []);
  const beside = strings(BESIDE_MODULE).filter((name) => /\.\w+(?:$|\?)/.test(name));
  return [
    ...(await specifiersIn(script)).map(({ name }) => resolveSpecifier(name, url, page)),
    ...[...beside, ...classic].map((name) => URL.parse(name, url)?.href),
    ...strings(WORKER).map((name) => URL.parse(name, page.base)?.href),
  ].filter((address) => address !== undefined);
}
