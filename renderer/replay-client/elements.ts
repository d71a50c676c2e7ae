// Maps the addresses that scripts put into elements. The content policy refuses any that is missed.
import { mapped, mappedCss, mappedMarkup, mappedSourceSet } from './addresses.ts';
import { mapArgument, mapProperty } from './patch.ts';

const MAPPERS = new Map<string, (value: string) => string>([
  ...['src', 'href', 'xlink:href', 'poster', 'action', 'data'].map((name) => [name, mapped<string>] as const),
  ['srcset', mappedSourceSet],
  ['style', mappedCss],
]);

const LOADS_HREF = /^(?:link|use|image)$/;

function mappedAttribute({ localName }: Element, name: string, value: string): string {
  // An app's router reads its links back, and a click on one is mapped in any case.
  const isKept = (name.endsWith('href') && !LOADS_HREF.test(localName)) || (name === 'data' && localName !== 'object');
  // A rewritten style sheet no longer has its hash.
  return name === 'integrity' ? '' : isKept ? value : (MAPPERS.get(name)?.(value) ?? value);
}

function mend(element: Element): void {
  for (const { name, value } of element.attributes) {
    if (MAPPERS.has(name) && mappedAttribute(element, name, value) !== value) element.setAttribute(name, value);
  }
  const css = element.localName === 'style' ? (element.textContent ?? '') : '';
  if (mappedCss(css) !== css) element.textContent = mappedCss(css);
}

export function mapElements(): void {
  const { setAttribute, setAttributeNS, attachShadow } = Element.prototype;
  Element.prototype.setAttribute = function (name, value) {
    setAttribute.call(this, name, mappedAttribute(this, String(name).toLowerCase(), String(value)));
  };
  Element.prototype.setAttributeNS = function (space, name, value) {
    setAttributeNS.call(this, space, name, mappedAttribute(this, String(name), String(value)));
  };
  const withSource = [HTMLImageElement, HTMLScriptElement, HTMLIFrameElement, HTMLMediaElement, HTMLSourceElement];
  for (const { prototype } of [...withSource, HTMLTrackElement, HTMLEmbedElement])
    mapProperty(prototype, 'src', mapped);
  for (const { prototype } of [HTMLImageElement, HTMLSourceElement]) mapProperty(prototype, 'srcset', mappedSourceSet);
  for (const { prototype } of [HTMLLinkElement, HTMLScriptElement]) mapProperty(prototype, 'integrity', () => '');
  mapProperty(HTMLLinkElement.prototype, 'href', mapped);
  mapProperty(HTMLFormElement.prototype, 'action', mapped);
  for (const { prototype } of [Element, ShadowRoot]) mapProperty(prototype, 'innerHTML', mappedMarkup);
  mapArgument(Element.prototype, 'insertAdjacentHTML', 1, mappedMarkup);
  for (const name of ['insertRule', 'replace', 'replaceSync'] as const)
    mapArgument(CSSStyleSheet.prototype, name, 0, mappedCss);
  mapArgument(window, 'FontFace', 1, mappedCss);
  for (const name of ['write', 'writeln'] as const) mapArgument(Document.prototype, name, 0, mappedMarkup);

  // What no setter has seen, such as `style.backgroundImage`, is loaded again from the right place.
  const observer = new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      if (target instanceof Element && (addedNodes.length === 0 || target.localName === 'style')) mend(target);
      for (const node of addedNodes) if (node instanceof Element) [node, ...node.querySelectorAll('*')].forEach(mend);
    }
  });
  const watch = <Tree extends Node>(tree: Tree): Tree => {
    observer.observe(tree, { subtree: true, childList: true, attributeFilter: [...MAPPERS.keys()] });
    return tree;
  };
  watch(document);
  Element.prototype.attachShadow = function (options) {
    return watch(attachShadow.call(this, options));
  };
}
