// The scripts that run inside a rendered page. They are strings, because main/ is compiled without the DOM's types.
import type { PageToRender } from '../../launch/render-messages.ts';
import { FIND_CONTROLS } from './find-controls.ts';
import { KEEP_CONTENT } from './kept-content.ts';
import { PRESS_HOOKS } from './press-hooks.ts';
import { PRESS } from './press-scripts.ts';

/** Set on the root element while the page has timers or fetches pending. The isolated world can read it there. */
const WAITING = 'data-crawldeck-waiting';
/** A longer timer, or one at the end of a longer chain of timers, is a clock or a carousel, and is not waited for. */
const MAX_TIMER_MS = 3000;
const MAX_TIMER_CHAIN = 3;

/** Runs in the page's own world, before its scripts. */
const TRACK_PENDING_WORK = `(() => {
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport']) delete window[name];
  window.print = () => {};
  const { setTimeout: set, clearTimeout: clear, fetch: ask } = window;
  const work = new Set();
  let chain = 0;
  const note = () => document.documentElement?.toggleAttribute('${WAITING}', work.size > 0);
  const begin = (one) => (work.add(one), note(), one);
  const end = (one) => work.delete(one) && note();
  window.setTimeout = (callback, ms = 0, ...rest) => {
    if (typeof callback !== 'function') return set(callback, ms);
    const link = chain + 1;
    const timer = set(() => {
      end(timer);
      chain = link;
      try { callback.apply(window, rest); } finally { chain = 0; }
    }, ms);
    return ms <= ${MAX_TIMER_MS} && link <= ${MAX_TIMER_CHAIN} ? begin(timer) : timer;
  };
  window.clearTimeout = (timer) => (end(timer), clear(timer));
  window.fetch = (...given) => {
    const one = begin({});
    return ask(...given).finally(() => end(one));
  };
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    const one = begin({});
    this.addEventListener('loadend', () => end(one));
    try { return send.call(this, body); } catch (error) { end(one); throw error; }
  };
})()`;

/** The preload asks on this channel for what to put into the page's storage. */
export const STORAGE_CHANNEL = 'storage';

export const PRELOAD = `const { ipcRenderer, webFrame } = require('electron');
const stored = ipcRenderer.sendSync('${STORAGE_CHANNEL}');
for (const [name, value] of stored?.local ?? []) localStorage.setItem(name, value);
for (const [name, value] of stored?.session ?? []) sessionStorage.setItem(name, value);
webFrame.executeJavaScript(${JSON.stringify(`${TRACK_PENDING_WORK};${PRESS_HOOKS}`)});`;

export interface PageState {
  waiting: boolean;
  characters: number;
  /** Of those characters, the ones in menus, headers and footers, which an app shows before it has any content. */
  inMenus: number;
  elements: number;
}

export const PAGE_STATE = `({
  waiting: document.readyState !== 'complete' || !!document.documentElement?.hasAttribute('${WAITING}'),
  characters: document.body?.innerText.length ?? 0,
  inMenus: [...document.querySelectorAll(':is(nav, header, footer):not(:is(nav, header, footer, main, article) *)')]
    .reduce((sum, part) => sum + (part.checkVisibility() ? part.innerText.length : 0), 0),
  elements: document.getElementsByTagName('*').length,
})`;

/** Defines `copyOfPage` and `toHtml`. */
const SNAPSHOT = `
const inert = document.implementation.createHTMLDocument();
const shown = (node) => node.shadowRoot?.childNodes ?? (node.assignedNodes?.().length ? node.assignedNodes() : node.childNodes);

/** The page as it is shown: shadow trees in place, and no noscript. */
function copyOfPage() {
  const root = inert.importNode(document.documentElement);
  for (const todo = [[document.documentElement, root]]; todo.length > 0; ) {
    const [node, copy] = todo.pop();
    if (PAGE.keepsStyles && node.localName === 'style' && node.sheet && (!node.textContent.trim() || node.getRootNode().host)) {
      copy.textContent = rulesOf(node.sheet, node.getRootNode());
      continue;
    }
    for (const child of shown(node)) {
      if (child.localName !== 'noscript') todo.push([child, copy.appendChild(inert.importNode(child))]);
    }
    if (PAGE.keepsStyles && (node.shadowRoot || node === document.body)) addAdoptedStyles(copy, node.shadowRoot ?? document);
  }
  root.removeAttribute('${WAITING}');
  if (document.baseURI.split('#')[0] !== PAGE.url.split('#')[0]) prepend(root, 'base', { href: document.baseURI });
  return root;
}

/** Libraries insert their rules into an empty style element. Those of a shadow tree must stay within its host. */
function rulesOf(sheet, { host }) {
  const css = [...sheet.cssRules].map(({ cssText }) => cssText).join('').replaceAll('</', '<\\\\/');
  return host ? '@scope {' + css.replace(/:host\\b(?!-)(\\()?/g, (_, has) => (has ? ':scope:is(' : ':scope')) + '}' : css;
}

function addAdoptedStyles(copy, tree) {
  for (const sheet of tree.adoptedStyleSheets)
    copy.append(Object.assign(inert.createElement('style'), { textContent: rulesOf(sheet, tree) }));
}

function prepend(root, name, properties) {
  (root.querySelector('head') ?? root).prepend(Object.assign(inert.createElement(name), properties));
}

/** A redirect by script becomes a meta refresh. Null for a page that is too large. */
function toHtml(root, movedTo) {
  if (movedTo) prepend(root, 'meta', { httpEquiv: 'refresh', content: '0;url=' + movedTo });
  const html = '<!doctype html>' + root.outerHTML;
  return html.length > PAGE.maxCharacters ? null : html;
}`;

/** Run once the page has loaded. It leaves the functions that later calls use in the isolated world's `crawldeck`. */
export const pageTools = ({ url, maxCharacters, keepsStyles }: PageToRender): string => `globalThis.crawldeck = (() => {
  const PAGE = ${JSON.stringify({ url, maxCharacters, keepsStyles })};
  ${[SNAPSHOT, FIND_CONTROLS, KEEP_CONTENT, PRESS].join(';\n')};
  const firstHtml = (movedTo) => toHtml(firstCopy, movedTo);
  const lastHtml = () => (seenBlocks.size > firstKeys.length ? toHtml(wholePage()) : null);
  return { firstHtml, lastHtml, findControls, press, scrollOn, returnToRoute, endStep };
})(); undefined`;
