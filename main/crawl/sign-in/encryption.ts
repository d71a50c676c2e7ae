// What the sign-in window gave is stored only as the key ring has encrypted it, and so is what the site makes of it later.
import { CrawldeckError } from '../../../shared/problem.ts';
import type { Access } from '../../../shared/settings.ts';
import { SessionSecrets, type SignIn } from '../../../shared/sign-in.ts';
import type { KeyRing } from '../../model/key-ring.ts';
import { SavedCookies, type CookieStorage } from '../../model/saved-cookies.ts';

async function mapSignIns(access: Access, change: (signIn: SignIn) => Promise<SignIn>): Promise<Access> {
  return access.signIns ? { ...access, signIns: await Promise.all(access.signIns.map(change)) } : access;
}

/** The form in which it is stored. Without a key ring that is plain text, as for other credentials. */
export function encryptSignIns(access: Access, keyRing: KeyRing): Promise<Access> {
  return mapSignIns(access, async (signIn) => {
    const { secrets, ...rest } = signIn;
    if (signIn.source !== 'window' || !secrets) return signIn;
    const encrypted = signIn.encrypted ?? (await keyRing.encrypt(JSON.stringify(secrets)));
    return encrypted === null ? signIn : { ...rest, encrypted };
  });
}

/** A sign-in that cannot be decrypted here stays without its secrets. */
export function decryptSignIns(access: Access, keyRing: KeyRing): Promise<Access> {
  return mapSignIns(access, async (signIn) => {
    const text = signIn.encrypted === undefined ? null : await keyRing.decrypt(signIn.encrypted);
    return text === null ? signIn : { ...signIn, secrets: SessionSecrets.parse(JSON.parse(text)) };
  });
}

/** Crawling on without the session would only meet login pages. */
export function checkSignInsReadable({ signIns }: Access): void {
  const locked = signIns?.find(({ secrets }) => !secrets);
  if (locked) throw new CrawldeckError('sign-in-locked', { site: locked.site });
}

/** Stores the cookies of a site whose sign-in is encrypted as one entry, `{ encrypted }`. */
export function encryptingStorage(storage: CookieStorage, keyRing: KeyRing, access: () => Access): CookieStorage {
  async function decrypt(saved: SavedCookies): Promise<SavedCookies[]> {
    const encrypted = saved.cookies[0]?.encrypted;
    if (typeof encrypted !== 'string') return [saved];
    const text = await keyRing.decrypt(encrypted);
    return text === null ? [] : [{ ...saved, cookies: SavedCookies.shape.cookies.parse(JSON.parse(text)) }];
  }

  async function encrypt(saved: SavedCookies): Promise<SavedCookies[]> {
    const signIn = access().signIns?.find(({ site }) => site === saved.site);
    if (signIn?.encrypted === undefined || saved.cookies.length === 0) return [saved];
    const encrypted = await keyRing.encrypt(JSON.stringify(saved.cookies));
    return encrypted === null ? [] : [{ ...saved, cookies: [{ encrypted }] }];
  }

  return {
    readCookies: async (site) => (await Promise.all((await storage.readCookies(site)).map(decrypt))).flat(),
    writeCookies: async (changed) => storage.writeCookies((await Promise.all(changed.map(encrypt))).flat()),
  };
}
