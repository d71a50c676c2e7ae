import { likelyScheme } from '../../../shared/likely-scheme.ts';
import { SiteCredentials } from '../../../shared/settings.ts';

export interface CredentialsDraft {
  site: string;
  user: string;
  password: string;
  cookie: string;
  headers: string;
}

function withScheme(site: string): string {
  if (site.includes('://') || !URL.canParse(`http://${site}`)) return site;
  const port = /^[^/?#]*:(\d+)(?:[/?#]|$)/.exec(site)?.[1];
  return `${likelyScheme(new URL(`http://${site}`).hostname, port)}://${site}`;
}

/** The origin that the same text has as a root. */
export function originOf(site: string): string | undefined {
  const address = withScheme(site.trim());
  return URL.canParse(address) && /^https?:/i.test(address) ? new URL(address).origin : undefined;
}

/** The parsed credentials, or the names of the invalid fields. */
export function parseCredentials(draft: CredentialsDraft): { credentials?: SiteCredentials; invalid: string[] } {
  const headers = draft.headers
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => /^\s*([^:]*):?(.*)$/s.exec(line)?.slice(1) ?? []);
  const { data, error } = SiteCredentials.safeParse({
    origin: originOf(draft.site),
    basicAuth: draft.user || draft.password ? `${draft.user}:${draft.password}` : undefined,
    cookie: draft.cookie.trim() || undefined,
    headers: Object.fromEntries(headers),
  });
  return { credentials: data, invalid: error?.issues.map(({ path }) => String(path[0])) ?? [] };
}
