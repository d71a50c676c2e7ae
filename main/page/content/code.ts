// A block of code as its author typed it, whatever highlighted it.
import { withoutControls } from '../../../shared/plain-text.ts';
import type { Block } from './blocks.ts';
import { descend, findAll, holds, lineageOf, textIn, type Element, type Node } from './tree.ts';

const LINE_NUMBERS =
  /(?:^|\s)(?:linenos?|linenodiv|line-?number|line-numbers-rows|lnt?|gutter|rouge-gutter|gl|blob-num|hljs-ln-numbers|react-syntax-highlighter-line-number)(?:\s|$)/;
/** Prism and highlight.js, Sphinx and GitHub, SyntaxHighlighter, Pandoc, and the first two again without a prefix. */
const LANGUAGE_CLASSES = [
  /(?:^|\s)(?:language|lang)-([\w+#-]+)/,
  /(?:^|\s)highlight-(?:source-|text-)?([\w+#-]+)/,
  /brush:\s*([\w+#-]+)/,
  /(?:^|\s)(?:sourceCode|hljs|programlisting|code(?=.*literal-block)) +([\w+#-]+)/,
  /^([\w+#-]+) +hljs(?:\s|$)/,
];
const NO_LANGUAGE = /^(?:default|none|nohighlight|undefined|plain|plaintext|sourcecode|hljs|literal-block)$/;
/** Doxygen and CodeMirror set each line in a `div`. So do poems, hence the box. */
const CODE_BOX = /(?:^|\s)(?:fragment|cm-content|code|code-?block|highlight)(?:\s|$)/;
const CODE_LINE = /(?:^|\s)(?:cm-|code-)?line(?:\s|$)/;
/** How far above the `pre` a language may be named: Sphinx puts a table of line numbers between them. */
const MAX_WRAPPER_LEVELS = 8;

/** The `gl` of Rouge is a cell. On a span it is a token of Pygments. */
export function isLineNumbers({ name, className, chars }: Element): boolean {
  if (className === 'gl' && name !== 'td') return false;
  return (
    className !== '' &&
    (name !== 'pre' || className.includes('lineno')) &&
    chars < 50_000 &&
    LINE_NUMBERS.test(className)
  );
}

function languageIn({ className, attributes, name }: Element): string | undefined {
  // On other elements `lang` is a human language, and `lang-en` too.
  const isCode = name === 'pre' || name === 'code';
  const own = isCode && !/^[a-z]{2}(?:-|$)/i.test(attributes.lang ?? 'en') ? attributes.lang : undefined;
  const patterns = isCode || !/(?:^|\s)lang-/.test(className) ? LANGUAGE_CLASSES : [];
  const named = patterns.map((pattern) => pattern.exec(className)?.[1]).find(Boolean);
  return named ?? attributes['data-language'] ?? attributes['data-lang'] ?? own;
}

function languageOf(block: Element): string {
  const wrappers = lineageOf(block).slice(0, MAX_WRAPPER_LEVELS);
  const near = wrappers.filter(
    ({ chars, name }) => name !== 'body' && name !== 'html' && chars <= 2 * block.chars + 100,
  );
  const code = block.elements.filter(({ name }) => name === 'code');
  const language = [...code.slice(0, 1), ...near].map(languageIn).find(Boolean)?.toLowerCase() ?? '';
  return /^[\w+#.-]{1,30}$/.test(language) && !NO_LANGUAGE.test(language) ? language : '';
}

function gather(element: Element, pieces: string[]): void {
  const endLine = (): void => void (pieces.length > 0 && !pieces.at(-1)?.endsWith('\n') && pieces.push('\n'));
  const isTable = /^(?:table|tbody|tr)$/.test(element.name);
  for (const child of element.children) {
    if (typeof child === 'string') {
      if (child !== '' && !isTable) pieces.push(child);
    } else if (child.name === 'br') pieces.push('\n');
    else if (!child.isDropped && !child.isCollapsed && child.name !== 'button' && !isLineNumbers(child)) {
      if (child.isBlock) endLine();
      const before = pieces.length;
      gather(child, pieces);
      if (child.name === 'tr' && pieces.length === before) pieces.push('\n');
      if (child.isBlock) endLine();
    }
  }
}

/** Tabs stay, since a Makefile needs them. */
export function codeBlock(written: string, language: string): Block[] {
  const lines = written.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').split('\t');
  const safe = lines
    .map((part) => withoutControls(part, { keepLines: true }))
    .join('\t')
    .trimEnd();
  const text = safe.slice(safe.lastIndexOf('\n', safe.search(/\S/)) + 1);
  return text === '' ? [] : [{ kind: 'code', language, text }];
}

export function codeOf(element: Element): Block[] {
  const pieces: string[] = [];
  gather(element, pieces);
  return codeBlock(pieces.join(''), languageOf(element));
}

/** A table that only sets line numbers beside code, as GitHub's and SyntaxHighlighter's do. */
export function isCodeTable(table: Element): boolean {
  const [row] = table.elements.flatMap((part) => (part.name === 'tr' ? [part] : part.elements.slice(0, 1)));
  const [numbers, code] = row?.elements ?? [];
  return !!numbers && !!code && isLineNumbers(numbers) && findAll(code, ({ name }) => name === 'pre').length === 0;
}

const isBlank = (node: Node): boolean => typeof node === 'string' && node.trim() === '';

const isLine = (node: Node): boolean =>
  typeof node !== 'string' && node.name === 'div' && CODE_LINE.test(node.className);
/** Doxygen puts its tooltips after the lines. */
const isTooltip = (node: Node): boolean => typeof node !== 'string' && node.className === 'ttc';

function isBareCode(node: Node | undefined): boolean {
  if (typeof node !== 'object' || node.name !== 'code') return false;
  return textIn(node).trim().includes('\n') && !holds(node, ({ name, isBlock }) => name === 'br' || isBlock);
}

/** Makes a `pre` of code that keeps its lines by a style sheet alone. */
export function markCode(page: Element): void {
  descend(page, (element) => {
    if (element.name !== 'div') return element.name !== 'pre';
    const parts = element.children.filter((child) => !isBlank(child) && !isTooltip(child));
    const hasLines = CODE_BOX.test(element.className) && parts.length > 0 && parts.every(isLine);
    if (!hasLines && !(parts.length === 1 && isBareCode(parts[0]))) return true;
    element.name = 'pre';
    element.children.length = 0;
    for (const part of parts) element.children.push(part);
    return false;
  });
}
