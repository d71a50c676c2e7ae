// Runs in the page's own world, before its scripts. It reports what only that world can see, and only during a press.
import { CALLED_FUNCTIONS } from '../../page/script/acting.ts';

/** On the root element during a press. */
export const PRESSING = 'data-crawldeck-pressing';
/** For a moment, on each element that has a click listener. */
export const LISTENS = 'data-crawldeck-listens';

const MAX_STACK_FRAMES = 40;

/** The worlds share the DOM and its events, whose `detail` can carry a string. */
export const PRESS_HOOKS = String.raw`(() => {
  const { CustomEvent, String, Object, document } = window;
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const isPressing = () => document.documentElement?.hasAttribute('${PRESSING}');
  const tell = (name, detail, target = window) => dispatch.call(target, new CustomEvent('crawldeck-' + name, { detail, composed: true }));
  const during = (owner, name, instead) => {
    const usual = owner[name];
    owner[name] = function (...given) { return (isPressing() ? instead : usual).apply(this, given); };
  };

  // A handler with a harmless name may call fn_delete(). That is on the stack when the page goes or asks.
  const { acting, showing } = ${JSON.stringify(CALLED_FUNCTIONS)};
  const callerActs = () => {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = ${MAX_STACK_FRAMES};
    const stack = String(new Error().stack);
    Error.stackTraceLimit = stackTraceLimit;
    const names = [...stack.matchAll(/^ +at (?:async |new )?(?:\S*\.)?([^\s.]+) [(\[]/gm)]
      .map(([, name]) => name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase().replace(/[^\p{L}]+/gu, ' '))
      .filter((words) => !new RegExp(showing).test(words));
    const found = acting.find(({ source }) => names.some((words) => new RegExp(source).test(words)));
    if (found) tell('acts', found.action);
    return !!found;
  };
  listen.call(navigation, 'navigate', () => isPressing() && callerActs());
  listen.call(window, 'submit', () => isPressing() && callerActs(), true);
  for (const [owner, name] of [[window, 'fetch'], [XMLHttpRequest.prototype, 'send']]) {
    const usual = owner[name];
    during(owner, name, function (...given) { return callerActs() ? new Promise(() => {}) : usual.apply(this, given); });
  }

  const goTo = (url) => {
    callerActs();
    if (url) tell('go', String(url));
  };
  during(window, 'open', (url) => {
    goTo(url);
    const location = { set href(to) { goTo(to); }, assign: goTo, replace: goTo };
    const nothing = () => {};
    const document = { write: nothing, open: nothing, close: nothing };
    return { closed: false, focus: nothing, blur: nothing, close: nothing, document, get location() { return location; }, set location(to) { goTo(to); } };
  });
  during(window, 'close', () => {});
  // Some boards ask before a download. Any other question is answered with no.
  during(window, 'confirm', (question) => /다운로드|내려 ?받|download/i.test(question) && !/삭제|차감|결제|포인트|delete|pay|point/i.test(question));
  during(HTMLFormElement.prototype, 'submit', function () { callerActs(); tell('submit', '', this); });
  const { click } = HTMLElement.prototype;
  during(HTMLElement.prototype, 'click', function () { this.isConnected || !this.href ? click.call(this) : goTo(this.href); });
  listen.call(window, 'error', () => isPressing() && tell('error', ''));

  const listening = new WeakSet();
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (type === 'click' && this) listening.add(this);
    return listen.call(this ?? window, type, ...rest);
  };
  listen.call(window, 'crawldeck-mark', () => {
    for (const element of document.querySelectorAll('body :not([onclick])'))
      if (listening.has(element) || element.onclick) element.setAttribute('${LISTENS}', '');
  });

  // A guard against a double click, such as "submitting = true", would let only the first link of a page be followed.
  let globals = [];
  listen.call(window, 'crawldeck-save', () => {
    globals = Object.keys(window).map((name) => [name, Object.getOwnPropertyDescriptor(window, name)])
      .filter(([, { value, writable }]) => writable && Object(value) !== value);
  });
  listen.call(window, 'crawldeck-restore', () => { for (const [name, { value }] of globals) window[name] = value; });
})()`;
