// What runs inside a rendered page. It is text, because this side has no DOM to check it against.

/** The attribute of the root element that tells the isolated world what the page's own world waits for. */
const WAITING = 'data-crawldeck-waiting';

/** Runs in the page's world before its scripts. Timers that keep setting timers are clocks, and are not waited for. */
const WATCH_WORK = `(() => {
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
    return ms <= 3000 && link <= 3 ? begin(timer) : timer;
  };
  window.clearTimeout = (timer) => (end(timer), clear(timer));
  window.fetch = (...given) => {
    const one = begin({});
    return ask(...given).finally(() => end(one));
  };
})()`;

export const PRELOAD = `require('electron').webFrame.executeJavaScript(${JSON.stringify(WATCH_WORK)});`;

export interface Glance {
  waiting: boolean;
  characters: number;
  /** Of those, in menus, headers and footers, which a shell shows before it has any content. */
  framing: number;
  elements: number;
}

export const GLANCE = `({
  waiting: document.readyState !== 'complete' || !!document.documentElement?.hasAttribute('${WAITING}'),
  characters: document.body?.innerText.length ?? 0,
  framing: [...document.querySelectorAll(':is(nav, header, footer):not(:is(nav, header, footer, main, article) *)')]
    .reduce((sum, part) => sum + (part.checkVisibility() ? part.innerText.length : 0), 0),
  elements: document.getElementsByTagName('*').length,
})`;

/** The page as it is shown: shadow trees in place, no `noscript`, and a move by script as a refresh. */
export const snapshot = (url: string, movedTo: string | null, maxCharacters: number): string => `((url, movedTo) => {
  const inert = document.implementation.createHTMLDocument();
  const shown = (node) => node.shadowRoot?.childNodes ?? (node.assignedNodes?.().length ? node.assignedNodes() : node.childNodes);
  const root = inert.importNode(document.documentElement);
  for (const todo = [[document.documentElement, root]]; todo.length > 0; ) {
    const [node, copy] = todo.pop();
    for (const child of shown(node)) {
      if (child.localName !== 'noscript') todo.push([child, copy.appendChild(inert.importNode(child))]);
    }
  }
  root.removeAttribute('${WAITING}');
  const prepend = (name, properties) => (root.querySelector('head') ?? root).prepend(Object.assign(inert.createElement(name), properties));
  if (movedTo) prepend('meta', { httpEquiv: 'refresh', content: '0;url=' + movedTo });
  if (document.baseURI.split('#')[0] !== url) prepend('base', { href: document.baseURI });
  const html = '<!doctype html>' + root.outerHTML;
  return html.length > ${maxCharacters} ? null : html;
})(${JSON.stringify(url)}, ${JSON.stringify(movedTo)})`;
