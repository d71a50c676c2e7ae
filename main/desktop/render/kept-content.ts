// Runs in the isolated world. A tab or "next" replaces what was shown, so each block of text is noted when it is seen.

/** Defines `keepBlocks`, `takeGain`, `hasLostBlocks` and `wholePage`. It needs `SNAPSHOT`. */
export const KEEP_CONTENT = String.raw`
const BLOCK = /^(?:p|div|li|td|th|tr|h\d|dd|dt|pre|blockquote|section|article|main|aside|nav|header|footer|figcaption|summary|button|body)$/;
const NOT_TEXT = /^(?:script|style|template|noscript|select|textarea|svg)$/;
const seenBlocks = new Map();
let lastKeys = [];
let gain = { newChars: 0, newBlocks: 0, grew: false };

/** By a key made of its text and links: each block's tag, and its pieces of text with their links. */
function currentBlocks() {
  const blocks = new Map();
  for (const todo = document.body ? [[document.body, null, null]] : []; todo.length > 0; ) {
    const [node, outer, outerLink] = todo.pop();
    if (node.nodeType === Node.TEXT_NODE) blocks.get(outer).push([node.data, outerLink]);
    if (node.nodeType !== Node.ELEMENT_NODE || NOT_TEXT.test(node.localName)) continue;
    const block = !outer || BLOCK.test(node.localName) ? node : outer;
    if (block === node) blocks.set(block, []);
    const link = node.matches('a') && isLive(node) ? [String(node.href), node.rel] : outerLink;
    if (link !== outerLink || node.localName === 'br') blocks.get(block).push([' ', link]);
    for (const child of [...shown(node)].reverse()) todo.push([child, block, link]);
  }
  const keyOf = (pieces) => tidy(pieces.map(([text]) => text).join('')) + [...new Set(pieces.map(([, link]) => link?.[0] ?? ''))].join('');
  return new Map([...blocks].map(([{ localName }, pieces]) => [keyOf(pieces), { localName, pieces }]).filter(([key]) => key));
}

function keepBlocks() {
  const blocks = currentBlocks();
  for (const [key, block] of blocks) {
    if (seenBlocks.has(key)) continue;
    seenBlocks.set(key, block);
    gain.newChars += key.length;
    gain.newBlocks++;
  }
  gain.grew ||= blocks.size > lastKeys.length;
  lastKeys = [...blocks.keys()];
}

function takeGain() {
  const taken = gain;
  gain = { newChars: 0, newBlocks: 0, grew: false };
  return taken;
}

const lacksMany = (keys, blocks) => keys.filter((key) => !blocks.has(key)).length > 2 + keys.length / 10;
const hasLostBlocks = () => lacksMany([...seenBlocks.keys()].slice(-200).filter((key) => lastKeys.includes(key) || !routed), currentBlocks());

keepBlocks();
takeGain();
const firstKeys = lastKeys;
const firstCopy = copyOfPage();

/** The page as it stands if it has only grown, or else as it first was; then whatever else has been seen in it. */
function wholePage() {
  const blocks = currentBlocks();
  const hasGrown = seenBlocks.size > firstKeys.length && !lacksMany(firstKeys, blocks);
  const [root, present] = hasGrown ? [copyOfPage(), blocks] : [firstCopy, new Set(firstKeys)];
  const section = inert.createElement('section');
  for (const [key, { localName, pieces }] of seenBlocks) {
    if (present.has(key)) continue;
    const block = section.appendChild(inert.createElement(/^(?:h[2-6]|pre)$/.test(localName) ? localName : 'p'));
    for (const [text, link] of pieces)
      block.append(link ? Object.assign(inert.createElement('a'), { href: link[0], rel: link[1], textContent: text }) : text);
  }
  if (section.hasChildNodes()) (root.querySelector('main, [role=main]') ?? root.querySelector('body') ?? root).append(section);
  return root;
}`;
