// A browser loads no module from a disk, but it does load plain scripts, and modules from `data:` URLs.
// So each module gets a plain script that holds its text, and the page makes an import map of those as it opens.
import { readImportMap, resolveSpecifier, specifiersIn } from '../../page/script/imports.ts';
import { applyEdits } from '../../replay/rewrite/reference.ts';
import { editTags, type EditableTag } from '../../replay/rewrite/tags.ts';
import { decodeCode, readBody } from '../../replay/saved-files.ts';
import { relativeUrl } from '../file-names.ts';
import type { ExportedFile } from '../many-files.ts';
import type { Layout, SiteFile } from './layout.ts';

const MAX_MODULES_PER_PAGE = 2000;
/** `import.meta.url` can be set, and must lead to the files beside the module. */
const MAKE_IMPORT_MAP = `(names) => {
  const imports = {};
  for (const [name, id] of names) {
    const [url, text] = self.savedModules[id];
    imports[name] = 'data:text/javascript;charset=utf-8,' + encodeURIComponent('import.meta.url=' + JSON.stringify(url) + ';' + text);
  }
  document.currentScript.after(Object.assign(document.createElement('script'), { type: 'importmap', text: JSON.stringify({ imports }) }));
}`;

/** Safe inside a `script` element. */
const literal = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

/** Nothing is relative to a `data:` URL, so relative names become absolute. `names` are all that it then imports. */
async function withAbsoluteImports(script: string, url: string): Promise<{ text: string; names: string[] }> {
  const found = (await specifiersIn(script)).map((specifier) => {
    const name = resolveSpecifier(specifier.name, url, { base: url, imports: [] }) ?? specifier.name;
    return { ...specifier, name, text: literal(name) };
  });
  return { text: applyEdits(script, found), names: found.map(({ name }) => name) };
}

export class OfflineModules {
  /** The modules that pages use, each with the path of its plain script. */
  private readonly used = new Map<SiteFile, { path: string; names: string[] }>();

  constructor(private readonly layout: Layout) {}

  /** Gives the change to each of the page's tags that lets its module scripts run from a disk. */
  async adapt(html: string, page: SiteFile, base: string): Promise<(tag: EditableTag) => void> {
    const [maps, scripts]: [string[], string[]] = [[], []];
    const textOf = (tag: EditableTag): string => {
      const src = tag.get('src');
      return src === undefined ? tag.content : `import ${literal(URL.parse(src, base)?.href ?? '')};`;
    };
    const typeOf = (tag: EditableTag): string => (tag.name === 'script' ? tag.keyword('type') : '');
    if (/type\s*=\s*["']?module/i.test(html))
      editTags(html, (tag) => {
        if (typeOf(tag) === 'module') scripts.push(textOf(tag));
        if (typeOf(tag) === 'importmap') maps.push(tag.content);
      });
    if (scripts.length === 0) return () => undefined;

    const loadingPage = { base, imports: maps.flatMap((json) => readImportMap(json, base)) };
    const inline = new Map<string, string>();
    const names = new Set(loadingPage.imports.map(([name]) => name));
    for (const script of scripts) {
      const absolute = await withAbsoluteImports(script, base);
      inline.set(script, absolute.text);
      for (const name of absolute.names) names.add(name);
    }
    const mapped = new Map<string, string>();
    for (const name of names) {
      const file = (await this.layout.targetOf(resolveSpecifier(name, base, loadingPage) ?? 'none:', base))?.file;
      if (file?.kind !== 'script' || mapped.size >= MAX_MODULES_PER_PAGE) continue;
      const module = this.used.get(file) ?? (await this.add(file));
      mapped.set(name, module.path);
      for (const imported of module.names) names.add(imported);
    }
    const loaders = [...new Set(mapped.values())].map(
      (path) => `<script src="${relativeUrl(page.path, path)}"></script>`,
    );
    const preamble = `${loaders.join('')}<script>(${MAKE_IMPORT_MAP})(${literal([...mapped])})</script>`;
    let firstStart: number | undefined;
    return (tag) => {
      if (typeOf(tag) === 'importmap' || tag.keyword('rel') === 'modulepreload') tag.remove();
      const text = typeOf(tag) === 'module' ? inline.get(textOf(tag)) : undefined;
      if (text === undefined) return;
      if ((firstStart ??= tag.start) === tag.start) tag.insert('before', preamble);
      tag.set('src', null);
      tag.content = text;
    };
  }

  /** Call it once all pages are written. */
  async *files(): AsyncGenerator<ExportedFile> {
    for (const [file, { path }] of this.used) {
      const { text } = await this.read(file);
      const entry = `[document.currentScript.src, ${literal(text.replace(/^#!/, '//'))}]`;
      yield { path, content: `(self.savedModules ??= {})[${literal(path)}] = ${entry};\n` };
    }
  }

  private async add(file: SiteFile): Promise<{ path: string; names: string[] }> {
    const module = {
      path: this.layout.names.add(file.key, '.offline.js', /^\.m?js$/),
      names: (await this.read(file)).names,
    };
    this.used.set(file, module);
    return module;
  }

  private async read(file: SiteFile): ReturnType<typeof withAbsoluteImports> {
    const found = await this.layout.lookup.find(file);
    if (found.kind === 'missing') return { text: '', names: [] };
    const { body, headers, url } = found.capture;
    return withAbsoluteImports(decodeCode(await readBody(this.layout.source.views, body), headers), url);
  }
}
