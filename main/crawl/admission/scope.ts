import { getDomain } from 'tldts';
import type { Scope } from '../../../shared/settings.ts';
import { hostnameOf, originOf } from '../urls/canonical.ts';

/** Host and port, whatever the scheme, with or without `www.`. */
function siteOf(key: string): string {
  return originOf(key).replace(/^https?:\/\/(www\.)?/, '');
}

function pathOf(key: string): string {
  return key.slice(originOf(key).length).split('?', 1)[0] ?? '/';
}

function folderOf(key: string): string {
  const path = pathOf(key);
  return path.slice(0, path.lastIndexOf('/') + 1);
}

function domainOf(key: string): string {
  const hostname = hostnameOf(key);
  return getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
}

/** The ground that the roots stake out. */
export class Territory {
  /** For each site, its folders, and for each folder the roots that lie in it. */
  private readonly sites = new Map<string, Map<string, Set<string>>>();
  private readonly domains = new Set<string>();

  constructor(roots: { key: string; target: string | null }[]) {
    for (const { key } of roots) this.add(key);
    for (const { key, target } of roots) if (target !== null) this.follow(key, target);
  }

  /** A root redirects: its target is a root too. */
  follow(root: string, target: string): void {
    this.add(target);
    // `/docs` looked like a file in `/` until the server said that it is the folder `/docs/`.
    if (pathOf(target) === `${pathOf(root)}/`) this.sites.get(siteOf(root))?.get(folderOf(root))?.delete(root);
  }

  covers(key: string, scope: Scope): boolean {
    if (scope === 'any') return true;
    const folders = this.sites.get(siteOf(key));
    if (scope === 'domain') return folders !== undefined || this.domains.has(domainOf(key));
    if (scope === 'host' || !folders) return folders !== undefined;
    const path = pathOf(key);
    for (let end = 0; end !== -1; end = path.indexOf('/', end + 1)) {
      if (folders.get(path.slice(0, end + 1))?.size) return true;
    }
    return false;
  }

  private add(key: string): void {
    const folders = this.sites.get(siteOf(key)) ?? new Map<string, Set<string>>();
    this.sites.set(siteOf(key), folders.set(folderOf(key), (folders.get(folderOf(key)) ?? new Set<string>()).add(key)));
    this.domains.add(domainOf(key));
  }
}
