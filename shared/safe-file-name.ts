/** Leaves room for ` (99)` and a temporary ending within the 255 bytes that file systems allow. */
const MAX_NAME_BYTES = 200;
/** What Windows forbids, and control characters such as the one that shows `gpj.exe` as `exe.jpg`. */
const FORBIDDEN = /[<>:"/\\|?*\p{Cc}\p{Cf}\p{Cs}]/gu;
const DEVICE = /^(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i;
const ENDING = /(?:\.[a-z\d]{1,10})?$/i;

const bytesOf = (character: string): number => encodeURIComponent(character).replace(/%../g, '.').length;

export function splitEnding(name: string): [stem: string, ending: string] {
  const at = name.search(ENDING);
  return [name.slice(0, at), name.slice(at)];
}

/** A name from a server, made into one that names a plain, visible file in the chosen folder on any system. */
export function safeFileName(given: string): string {
  const plain = given
    .slice(-1000)
    .replace(FORBIDDEN, '_')
    .replace(/^[\s.-]+|[\s.]+$/g, '');
  const [stem, ending] = splitEnding(DEVICE.test(plain) ? `_${plain}` : plain);
  let left = MAX_NAME_BYTES - ending.length;
  return ([...stem].filter((character) => (left -= bytesOf(character)) >= 0).join('') || 'file') + ending;
}
