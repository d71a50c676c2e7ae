import { isLoginAddress } from '../../crawl/rules/login-links.ts';
import { parseCookieFile } from '../../crawl/sign-in/cookie-file.ts';
import { signInsFor, whyNoSignIn } from '../../crawl/sign-in/take-over.ts';
import { checkRoots } from '../input/checks.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { coordinatorOf } from './coordinator-of.ts';
import { goOnIfFinished } from './remedies.ts';
import { applyChange } from './setup.ts';

/** The URLs whose sites a sign-in may be for: those given, the crawl's roots, and where those redirect. */
export async function urlsToSignInTo({ readers }: ServiceContext, urls: string[], crawl?: string): Promise<string[]> {
  if (crawl === undefined) return checkRoots(urls);
  return readers.read(crawl, async ({ views, policy }) => [
    ...checkRoots(urls),
    ...policy.config.roots,
    ...(await views.roots()).flatMap(({ target }) =>
      target === null || isLoginAddress({ key: target }) ? [] : target,
    ),
  ]);
}

export function signInHandlers(context: ServiceContext): Handlers<'readCookies' | 'signIn'> {
  return {
    async readCookies({ base64, name, urls, crawl }) {
      const found = parseCookieFile(Buffer.from(base64, 'base64'), name);
      const wanted = await urlsToSignInTo(context, urls, crawl);
      const signIns = signInsFor(wanted, found, { source: 'file' });
      return { signIns, warnings: signIns.length > 0 ? [] : [whyNoSignIn(wanted, found, name)] };
    },

    signIn: (input) =>
      context.writers.command('signIn', input, async (writer) => {
        await applyChange(writer, { access: { signIns: input.signIns } });
        return { started: await goOnIfFinished(writer, coordinatorOf(context, input.crawl)) };
      }),
  };
}
