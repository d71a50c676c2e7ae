// Runs in the isolated world. It describes what could be pressed; crawl/render/explorer.ts decides what is.
import { ID_ATTRIBUTE } from '../../page/script/controls.ts';
import { LISTENS } from './press-hooks.ts';

const MAX_CONTROLS = 3000;
const MAX_LABEL_CHARS = 200;
const MAX_CODE_CHARS = 5000;
/** A panel with less text has a placeholder such as "Loading…", and is filled when it is opened. */
const MIN_PANEL_CHARS = 40;

/** Defines `findControls()`, and `elementOf`, which maps the number of each control that it gave to its element. */
export const FIND_CONTROLS = String.raw`
const elementOf = new Map();
const numberOf = new WeakMap();
const PRESSABLE = 'a, area, button, summary, input:is([type=button], [type=submit], [type=image]), [onclick], [role=button], [role=tab], [role=link], [data-tab], [aria-expanded], [${LISTENS}], [class*=more], [id*=more]';
const isLive = (link) => link.hasAttribute('href') && !/^\s*(?:#(?!!?\/.)|javascript:|$)/i.test(link.getAttribute('href'));
const tidy = (text) => (text ?? '').replace(/\s+/g, ' ').trim();
const namesAround = (element, levels) => element && levels > 0
  ? (element.getAttribute('id') + ' ' + element.getAttribute('class') + ' ').replace(/([a-z])([A-Z])|_/g, '$1 $2').toLowerCase() + namesAround(element.parentElement, levels - 1)
  : '';
const everyElement = (root) => [...root.querySelectorAll('*')].flatMap((element) => element.shadowRoot ? [element, ...everyElement(element.shadowRoot)] : [element]);

function labelOf(element) {
  const own = element.localName === 'input' ? element.value : element.textContent;
  const others = ['aria-label', 'alt', 'title'].map((name) => element.getAttribute(name));
  return [own, element.querySelector('img[alt]')?.alt, ...others].map(tidy).find(Boolean)?.slice(0, ${MAX_LABEL_CHARS}) ?? '';
}

function isFilled(element) {
  const target = element.getAttribute('aria-controls') ?? (element.dataset?.bsTarget ?? element.dataset?.target ?? element.getAttribute('href'))?.replace(/^#/, '');
  const panel = element.localName === 'summary' ? element.parentElement : target && document.getElementById(target);
  // One panel may serve all the tabs, so its text counts only while it is hidden.
  const isOwn = panel && (element.localName === 'summary' || !panel.checkVisibility());
  return !!isOwn && tidy(panel.textContent).length - (panel.contains(element) ? labelOf(element).length : 0) >= ${MIN_PANEL_CHARS};
}

function roleOf(element) {
  const names = namesAround(element, 3);
  if (/\bpag(?:e|er|ing|ination|inate|es)\b/.test(names) && /^\W*\d*\W*$/.test(element.textContent)) return 'pager';
  const isTab = element.matches('[role=tab], [data-tab], [data-toggle=tab], [data-toggle=pill], [data-bs-toggle=tab], [data-bs-toggle=pill]');
  const opens = element.matches('[aria-expanded], summary, [data-toggle=collapse], [data-bs-toggle=collapse]');
  if (isTab || (!opens && /\btab(?:s|list|menu|bar)?\b(?![ -](?:pane|cont))/.test(names)))
    return isFilled(element) || element.ariaSelected === 'true' ? 'open' : 'tab';
  if (!opens && !/\b(?:acc|accordion|faq|collapsible|expand|expander|toggle|toggler)\b/.test(names)) return null;
  const isOpen = element.ariaExpanded === 'true' || element.matches('details[open] > summary');
  return isOpen || isFilled(element) || element.matches('[aria-haspopup], :is(header, nav, footer):not(main *) *') ? 'open' : 'accordion';
}

/** The action and the values of a submit button's form, if that has only hidden fields. */
function rowFormOf(element) {
  const fields = element.form && /^(?:submit|image)$/.test(element.type) ? [...element.form.querySelectorAll('input, select')] : [];
  const before = fields.filter((field) => field.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING && !/^(?:submit|image|button)$/.test(field.type));
  if (before.length === 0 || before.some(({ type }) => type !== 'hidden')) return {};
  return { form: element.form.getAttribute('action') ?? '', data: before.map(({ value }) => value) };
}

function isCandidate(element) {
  if (element.matches('a, area') && isLive(element)) return element.hasAttribute('onclick');
  if (element.matches(':disabled, [aria-disabled=true], .disabled, .disabled > *, select, option, label, textarea, form, input:not([type=button], [type=submit], [type=image])')) return false;
  if (element.matches('a, area, button, summary, input, [onclick], [role=tab]')) return true;
  // A list that listens for its items, or a card around a link, is not itself the thing to press.
  if (element.parentElement?.closest('a, button') || element.querySelector('a, button, li, tr, [onclick]')) return false;
  if (element.matches(PRESSABLE)) return true;
  const points = (one) => !!one && getComputedStyle(one).cursor === 'pointer';
  return /^(?:li|tr|td|div|article|span|dt|h\d)$/.test(element.localName) && points(element) && !points(element.parentElement);
}

function findControls() {
  dispatchEvent(new CustomEvent('crawldeck-mark'));
  const all = document.body ? everyElement(document.body) : [];
  const found = all.filter(isCandidate).slice(0, ${MAX_CONTROLS});
  for (const element of all) element.removeAttribute('${LISTENS}');
  return found.map((element) => {
    if (!numberOf.has(element)) elementOf.set(numberOf.set(element, elementOf.size).get(element), element);
    return {
      number: numberOf.get(element),
      tag: element.localName,
      onclick: element.getAttribute('onclick')?.slice(0, ${MAX_CODE_CHARS}) ?? '',
      href: element.matches('a, area') ? element.getAttribute('href') : null,
      label: labelOf(element),
      hint: tidy([element.ariaLabel, element.title, element.getAttribute('rel')].join(' ')).slice(0, ${MAX_LABEL_CHARS}),
      id: element.getAttribute('id')?.slice(0, ${MAX_LABEL_CHARS}) ?? '',
      className: element.getAttribute('class')?.slice(0, ${MAX_CODE_CHARS}) ?? '',
      data: [...element.attributes].filter(({ name }) => ${String(ID_ATTRIBUTE)}.test(name)).map(({ value }) => value),
      form: null,
      nofollow: /\bnofollow\b/i.test(element.getAttribute('rel') ?? ''),
      chrome: !!element.closest(':is(header, nav, footer):not(main *, article *)'),
      isShown: element.checkVisibility({ visibilityProperty: true }),
      role: roleOf(element),
      ...rowFormOf(element),
    };
  });
}`;
