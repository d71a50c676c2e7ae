import type { StoredRobots, Verdict } from '../../model/records.ts';
import { parseRobots, type RobotsRules } from './rules.ts';

/** The settings that decide how a robots.txt is read. */
export interface RobotsPolicy {
  readonly agent: string;
  readonly settings: { strictRobots: boolean };
  ignoresRobots(key: string): boolean;
}

/** What an origin's response to /robots.txt allows under the crawl's settings. */
export class OriginRobots {
  readonly rules: RobotsRules;
  readonly ignored: boolean;
  private readonly forbidden: boolean;

  constructor(
    readonly stored: StoredRobots,
    policy: RobotsPolicy,
  ) {
    const { status, body, origin } = stored;
    const strict = policy.settings.strictRobots;
    this.rules = parseRobots(status >= 200 && status < 300 ? body : new Uint8Array(), { agent: policy.agent, strict });
    this.forbidden = !strict && (status === 401 || status === 403);
    this.ignored = policy.ignoresRobots(`${origin}/`);
  }

  objection(url: string): Verdict | undefined {
    if (this.ignored) return undefined;
    if (this.forbidden)
      return { state: 'skipped', reason: 'robots-forbidden', evidence: { status: this.stored.status } };
    const { allowed, line, rule } = this.rules.check(url);
    return allowed ? undefined : { state: 'skipped', reason: 'robots-disallowed', evidence: { line, rule } };
  }
}
