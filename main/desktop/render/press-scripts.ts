// Runs in the isolated world: presses a control, catches where it would go, and puts the page back as it was.
import { PRESSING } from './press-hooks.ts';

/** A `javascript:` link runs in a task of its own, a moment after the click. */
const CLICK_MS = 30;
const MAX_SCREENS_PER_SCROLL = 12;

/** Defines `press`, `scrollOn`, `endStep` and `returnToRoute`. It needs `FIND_CONTROLS` and `KEEP_CONTENT`. */
export const PRESS = String.raw`
let caught = [];
let threw = false;
let routed = false;
let action;
let restore = () => {};
const isPressing = () => document.documentElement.hasAttribute('${PRESSING}');
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const frames = () => Promise.race([pause(1000), new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))]);
const catchUrl = (url) => caught.length < 10 && caught.push({ url: URL.parse(url, document.baseURI)?.href ?? '' });

function catchForm(form, submitter) {
  // A field named "action" or "method" hides the form's property of that name.
  const attribute = (name) => submitter?.getAttribute('form' + name) ?? Element.prototype.getAttribute.call(form, name) ?? '';
  const secrets = [...form.querySelectorAll('input[type=password]')].map(({ name }) => name);
  const fields = [...new FormData(form, submitter)].filter(([name, value]) => typeof value === 'string' && !secrets.includes(name));
  const url = URL.parse(attribute('action') || location.href, document.baseURI)?.href ?? '';
  if (caught.length < 10) caught.push({ url, form: { isPost: /^post$/i.test(attribute('method')), charset: attribute('accept-charset'), fields } });
}

addEventListener('crawldeck-go', ({ detail }) => catchUrl(detail));
addEventListener('crawldeck-acts', ({ detail }) => (action = detail));
addEventListener('crawldeck-error', () => (threw = true));
addEventListener('crawldeck-submit', ({ target }) => catchForm(target, null), true);
addEventListener('submit', (event) => {
  if (!isPressing() || event.defaultPrevented) return;
  event.preventDefault();
  catchForm(event.target, event.submitter);
});
addEventListener('click', (event) => {
  const link = event.composedPath().find((node) => node.matches?.('a[href], area[href]'));
  if (!isPressing() || event.defaultPrevented || !link || !isLive(link)) return;
  event.preventDefault();
  catchUrl(link.href);
});
navigation.addEventListener('navigate', (event) => {
  if (!isPressing()) return;
  const { url, sameDocument } = event.destination;
  const isPlace = sameDocument && url.split('#')[0] === location.href.split('#')[0] && !/#!?\/./.test(url);
  // An app notes its state by replacing the address, and tabs may work by a fragment such as "#reviews".
  if (sameDocument && !event.hashChange && (event.navigationType === 'replace' || url === location.href)) return;
  if (isPlace && /#[^!]/.test(url) && !/#!?\//.test(location.href)) return;
  if (event.cancelable) event.preventDefault();
  if (isPlace || /^(?:reload|traverse)$/.test(event.navigationType)) return;
  routed ||= sameDocument && !event.hashChange;
  catchUrl(url);
});

/** A handler fills a form that all links share, and the next link must not find those values there. */
function saveForms() {
  const forms = [...document.forms].map((form) => [form, ['action', 'method', 'target'].map((name) => [name, form.getAttribute(name)])]);
  const fields = new Map([...document.querySelectorAll('input:not([type=file]), select, textarea')].map((field) => [field, field.value]));
  dispatchEvent(new CustomEvent('crawldeck-save'));
  return () => {
    for (const [form, attributes] of forms)
      for (const [name, value] of attributes) value === null ? form.removeAttribute(name) : form.setAttribute(name, value);
    for (const field of document.querySelectorAll('input[type=hidden]')) if (!fields.has(field)) field.remove();
    for (const [field, value] of fields) if (field.value !== value) field.value = value;
    dispatchEvent(new CustomEvent('crawldeck-restore'));
  };
}

function beginStep() {
  [caught, threw, routed, action] = [[], false, false, undefined];
  restore = saveForms();
  document.documentElement.toggleAttribute('${PRESSING}', true);
}

/** True if the press has led elsewhere already, so that nothing need be waited for. */
async function press(number) {
  beginStep();
  elementOf.get(number)?.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true, view: window }));
  for (let waited = 0; waited < ${CLICK_MS} && caught.length === 0; waited += 5) await pause(5);
  return caught.length > 0 && !routed;
}

/** A screen at a time, since a virtual list holds only the rows in view. */
async function scrollOn() {
  beginStep();
  const root = document.scrollingElement ?? document.documentElement;
  const overflows = (box) => box.clientHeight > 100 && box.scrollHeight > box.clientHeight + 10;
  const boxes = [root, ...everyElement(document).filter((box) => overflows(box) && /auto|scroll/.test(getComputedStyle(box).overflowY))];
  if (!overflows(root)) {
    // The end of a short list is in view all along, and a script waits for it to come into view.
    const shift = new CSSStyleSheet();
    shift.replaceSync('body { position: relative !important; top: 300vh !important }');
    document.adoptedStyleSheets.push(shift);
    await frames();
    await pause(20);
    document.adoptedStyleSheets.pop();
  }
  const canMove = (box) => box.scrollTop + box.clientHeight < box.scrollHeight - 1;
  for (let screens = 1; screens <= ${MAX_SCREENS_PER_SCROLL}; screens++) {
    const moving = boxes.filter(canMove);
    // A page that only grows may be taken to its end at once.
    const jumps = screens === ${MAX_SCREENS_PER_SCROLL} && !hasLostBlocks();
    for (const box of moving) box.scrollBy({ top: jumps ? box.scrollHeight : box.clientHeight, behavior: 'instant' });
    if (!moving.includes(root)) document.dispatchEvent(new Event('scroll', { bubbles: true }));
    await frames();
    keepBlocks();
    if (moving.length === 0 || !boxes.some(canMove)) break;
  }
  return false;
}

/** An app's router has shown another page, though the address stayed. This makes it look at the address again. */
function returnToRoute() {
  if (routed) dispatchEvent(new PopStateEvent('popstate', { state: history.state }));
  return routed;
}

function endStep(number, isQuick) {
  document.documentElement.removeAttribute('${PRESSING}');
  if (caught.length > 0) restore();
  const isLost = routed && hasLostBlocks();
  if (!isQuick && !routed) keepBlocks();
  const isSame = isQuick && elementOf.get(number)?.isConnected;
  return { caught, action, threw, routed, isLost, ...takeGain(), controls: isSame ? null : findControls() };
}`;
