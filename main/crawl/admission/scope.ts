import type { Scope } from '../../../shared/settings.ts';
import { hostnameOf, originOf } from '../../url/canonical.ts';
import { registrableDomain } from '../../url/domain.ts';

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
  return registrableDomain(hostnameOf(key));
}

/** Which URLs lie within the crawl, as its roots and their redirects define it. */
export class CrawlScope {
  private readonly roots = new Set<string>();
  /** How many roots lie in each folder, by site and path. */
  private readonly folders = new Map<string, number>();
  private readonly sites = new Set<string>();
  private readonly domains = new Set<string>();

  constructor(roots: { key: string; target: string | null }[]) {
    for (const { key } of roots) this.add(key);
    for (const { key, target } of roots) if (target !== null) this.follow(key, target);
  }

  /** A root redirects: its target is a root too. */
  follow(root: string, target: string): void {
    this.add(target);
    // `/docs` looked like a file in `/` until the server said that it is the folder `/docs/`.
    if (pathOf(target) === `${pathOf(root)}/` && this.roots.delete(root)) this.count(root, -1);
  }

  covers(key: string, scope: Scope): boolean {
    if (scope === 'any') return true;
    const site = siteOf(key);
    const known = this.sites.has(site);
    if (scope === 'domain') return known || this.domains.has(domainOf(key));
    if (scope === 'host' || !known) return known;
    const path = pathOf(key);
    for (let end = 0; end !== -1; end = path.indexOf('/', end + 1)) {
      if (this.folders.get(site + path.slice(0, end + 1))) return true;
    }
    return false;
  }

  private add(key: string): void {
    if (this.roots.has(key)) return;
    this.roots.add(key);
    this.count(key, 1);
    this.sites.add(siteOf(key));
    this.domains.add(domainOf(key));
  }

  private count(root: string, step: 1 | -1): void {
    const folder = siteOf(root) + folderOf(root);
    this.folders.set(folder, (this.folders.get(folder) ?? 0) + step);
  }
}
