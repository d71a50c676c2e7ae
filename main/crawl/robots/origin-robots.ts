import type { Role, StoredRobots, Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { parseRobots, type RobotsRules } from './rules.ts';

/** A URL that robots.txt is asked about. Without a role it is a page. */
export interface RobotsSubject extends Address {
  role?: Role;
}

/** The settings that decide how a robots.txt is read. */
export interface RobotsPolicy {
  readonly agent: string;
  readonly settings: { strictRobots: boolean };
  ignoresRobots(key: string): boolean;
  heedsRobotsRefusal(url: RobotsSubject): boolean;
}

/** What an origin's response to /robots.txt allows under the crawl's settings. */
export class OriginRobots {
  readonly rules: RobotsRules;
  readonly ignored: boolean;
  /** The file itself was refused to us, with 401 or 403. */
  readonly refused: boolean;

  constructor(
    readonly stored: StoredRobots,
    private readonly policy: RobotsPolicy,
  ) {
    const { status, body, origin } = stored;
    const strict = policy.settings.strictRobots;
    this.rules = parseRobots(status >= 200 && status < 300 ? body : new Uint8Array(), { agent: policy.agent, strict });
    this.refused = status === 401 || status === 403;
    this.ignored = policy.ignoresRobots(`${origin}/`);
  }

  objection(url: RobotsSubject): Verdict | undefined {
    if (this.ignored) return undefined;
    if (this.refused && this.policy.heedsRobotsRefusal(url))
      return { state: 'skipped', reason: 'robots-forbidden', evidence: { status: this.stored.status } };
    const { allowed, line, rule } = this.rules.check(url.href);
    return allowed ? undefined : { state: 'skipped', reason: 'robots-disallowed', evidence: { line, rule } };
  }
}
