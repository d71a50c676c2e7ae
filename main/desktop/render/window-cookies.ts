import type { Cookie, Session } from 'electron';
import type { ScriptCookie } from '../../launch/render-messages.ts';

const idOf = ({ name, path }: Pick<Cookie, 'name' | 'path'>): string => `${name};${path}`;

/** Keeps a window's `document.cookie` in step with the crawl's cookies. */
export class WindowCookies {
  /** The values that both sides know of. */
  private readonly shared = new Map<string, string>();

  constructor(
    private readonly session: Session,
    private readonly url: string,
  ) {}

  async give(cookies: ScriptCookie[] = []): Promise<void> {
    for (const cookie of cookies.filter((one) => this.shared.get(idOf(one)) !== one.value)) {
      this.shared.set(idOf(cookie), cookie.value);
      // Chromium refuses some that we keep, such as one with a control character.
      await this.session.cookies.set({ url: this.url, ...cookie }).catch(() => undefined);
    }
  }

  /** Those that scripts have set since the last call, in the form of Set-Cookie. */
  async takeNew(): Promise<string[]> {
    const fresh = (await this.session.cookies.get({})).filter((one) => this.shared.get(idOf(one)) !== one.value);
    for (const cookie of fresh) this.shared.set(idOf(cookie), cookie.value);
    return fresh.map(
      ({ name, value, path, domain, hostOnly }) =>
        `${name}=${value}; Path=${path}${hostOnly ? '' : `; Domain=${domain}`}`,
    );
  }
}
