import { byteLines, bytesToText } from './decode.ts';

export interface RobotsLine {
  allow: boolean;
  /** One character for each byte. */
  path: string;
  line: number;
  text: string;
}

export interface Group {
  /** In lower case, without a version. */
  agents: string[];
  rules: RobotsLine[];
  /** A Crawl-delay applies only to the User-agent lines above it, though more may follow in the same group. */
  delays: { seconds: number; agentsAbove: number }[];
}

export interface RobotsFile {
  groups: Group[];
  sitemaps: string[];
}

/** Misspellings are read too: their author plainly meant to keep robots out. */
const FIELDS = [
  ['agent', /^user[-_ ]?agents?$/],
  ['allow', /^allow$/],
  ['disallow', /^(dis+al+ow|diasllow|disallaw)$/],
  ['delay', /^crawl[-_ ]?delay$/],
  ['sitemap', /^site-?map$/],
] as const;

/** Not `trim`, which would take the last byte of some UTF-8 characters for a no-break space. */
function trimBytes(bytes: string): string {
  let start = 0;
  let end = bytes.length;
  while (start < end && bytes.charCodeAt(start) <= 0x20) start++;
  while (end > start && bytes.charCodeAt(end - 1) <= 0x20) end--;
  return bytes.slice(start, end);
}

/** No-break, zero-width and ideographic spaces and byte order marks in UTF-8, and Latin-1's no-break space. */
const ODD_SPACE =
  /\xc2\xa0|\xe2\x80[\x80-\x8b\xaf]|\xe3\x80\x80|\xef\xbb\xbf|\xc3\xaf\xc2\xbb\xc2\xbf|(?<![\x80-\xff])\xa0+/g;

/** Pasting and joining files leave such spaces around names and values. Within a path they belong to it. */
function tidyLine(line: string): string {
  const plain = line.replace(ODD_SPACE, (space) => ' '.repeat(space.length));
  const end = trimBytes(`.${plain}`).length - 1;
  const path = plain.includes('/') ? plain.indexOf('/') : end;
  return trimBytes(plain.slice(0, path) + line.slice(path, end));
}

function splitLine(text: string): { field: (typeof FIELDS)[number][0] | undefined; value: string } {
  const colon = text.indexOf(':');
  const end = colon >= 0 ? colon : text.search(/[ \t]+[^ \t]|$/);
  const name = trimBytes(text.slice(0, end)).toLowerCase();
  const value = trimBytes(text.slice(end + 1));
  // Without a colon, `Disallow /a` is a rule, but `Disallow /a and the rest` is prose.
  const isRecord = colon >= 0 || /^[^ \t]+$/.test(value);
  return { field: isRecord ? FIELDS.find(([, spelling]) => spelling.test(name))?.[0] : undefined, value };
}

export function readGroups(body: Uint8Array): RobotsFile {
  const groups: Group[] = [];
  const sitemaps = new Set<string>();
  let isNamingAgents = false;

  for (const [index, written] of byteLines(body).entries()) {
    const text = trimBytes(written.split('#', 1)[0] ?? '');
    const { field, value } = splitLine(tidyLine(text));
    if (field === 'agent' && !isNamingAgents) groups.push({ agents: [], rules: [], delays: [] });
    const group = groups.at(-1);
    if (field === 'sitemap' && value) sitemaps.add(bytesToText(value));
    if (!group) continue;

    if (field === 'agent') {
      isNamingAgents = true;
      for (const name of agentNames(value)) group.agents.push(name);
    } else if (field === 'allow' || field === 'disallow') {
      isNamingAgents = false;
      if (value) group.rules.push({ allow: field === 'allow', path: value, line: index + 1, text });
    } else if (field === 'delay') {
      const seconds = parseFloat(value.replace(',', '.'));
      if (seconds >= 0) group.delays.push({ seconds, agentsAbove: group.agents.length });
    }
  }
  return { groups, sitemaps: [...sitemaps] };
}

function agentNames(value: string): string[] {
  const names = value.toLowerCase().split(',');
  return names.map((name) => trimBytes(name.split('/', 1)[0] ?? '')).filter(Boolean);
}
