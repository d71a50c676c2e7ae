import type { CookieStorage } from '../../model/saved-cookies.ts';
import { registrableDomain } from '../../url/domain.ts';
import type { CookieTest, SavableCookies } from '../fetch/types.ts';

/** A crawl of thousands of sites has a large file of cookies. Writing it may take this share of the time. */
const MAX_TIME_SHARE = 0.01;

/** Keeps the sites' cookies over a stop or a kill, and passes them between a cluster's workers. */
export class CookieSaver {
  private notBefore = 0;

  constructor(
    private readonly cookies: SavableCookies,
    private readonly storage: CookieStorage,
  ) {}

  /** Of one host's site, or of all. */
  async load(host?: string): Promise<void> {
    this.cookies.restore(await this.storage.readCookies(host && registrableDomain(host)));
  }

  /** From memory, so that they are not saved again. */
  drop(isUnwanted: CookieTest): void {
    this.cookies.drop(isUnwanted);
  }

  async save(when: 'now' | 'if-due'): Promise<void> {
    const start = performance.now();
    if (when === 'if-due' && start < this.notBefore) return;
    const changed = this.cookies.takeUnsaved();
    if (changed.length === 0) return;
    await this.storage.writeCookies(changed);
    this.notBefore = start + (performance.now() - start) / MAX_TIME_SHARE;
  }
}
