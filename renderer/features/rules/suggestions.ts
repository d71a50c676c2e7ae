type SuggestionKind = 'thisUrl' | 'itsPattern' | 'itsFolder' | 'itsHost';

/** Rules that cover a URL, narrowest first. */
export function rulesCovering(url: string, pattern: string | undefined): [SuggestionKind, string][] {
  const rules: [SuggestionKind, string][] = [['thisUrl', `exact:${url}`]];
  if (!URL.canParse(url)) return rules;
  const { origin, host, pathname } = new URL(url);
  const folder = pathname.slice(0, pathname.lastIndexOf('/') + 1);
  if (pattern) rules.push(['itsPattern', pattern]);
  // A star in a prefix would be read as a glob, which matches more than the folder.
  if (folder !== '/' && !folder.includes('*')) rules.push(['itsFolder', origin + folder]);
  return [...rules, ['itsHost', host]];
}
