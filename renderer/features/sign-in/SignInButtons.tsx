import { FileUp, LogIn } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import type { SignInRequest } from '../../../shared/bridge.ts';
import { CrawldeckError, fromReply } from '../../../shared/problem.ts';
import type { SignIn } from '../../../shared/sign-in.ts';
import { api, desktop } from '../../api/client.ts';
import { useLibrary } from '../../state/library.ts';
import { runAction, showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { toBase64 } from '../../util/files.ts';
import { t } from './text.ts';

interface Props {
  /** Null disables the buttons. */
  request: SignInRequest | null;
  /** Further addresses whose sites a file's cookies are taken for. */
  otherUrls?: string[];
  again?: boolean;
  primary?: boolean;
  onSignIn: (signIns: SignIn[]) => unknown;
  /** Takes the action, and shows its error. A dialog does that itself, since a toast would lie behind it. */
  run?: (action: () => Promise<unknown>) => void;
}

/** "Sign in", which only the desktop app has, and the way by a browser's cookies.txt. */
export function SignInButtons({
  request,
  otherUrls = [],
  again,
  primary,
  onSignIn,
  run = runAction,
}: Props): ReactElement {
  const picker = useRef<HTMLInputElement>(null);

  async function openWindow(): Promise<void> {
    const signIns = request && desktop ? fromReply(await desktop.openSignIn(request)) : null;
    if (signIns) await onSignIn(signIns);
  }

  async function readFile(file: File): Promise<void> {
    const source = { base64: await toBase64(file), name: file.name, crawl: request?.crawl };
    const { signIns, warnings } = await api.readCookies({ ...source, urls: [request?.url ?? [], otherUrls].flat() });
    if (warnings[0]) throw CrawldeckError.from(warnings[0]);
    await onSignIn(signIns);
  }

  return (
    <>
      {desktop && (
        <Button
          variant={primary ? 'primary' : 'plain'}
          icon={LogIn}
          disabled={!request}
          onClick={() => run(openWindow)}
        >
          {t(again ? 'signInAgain' : 'signIn')}
        </Button>
      )}
      <Button icon={FileUp} disabled={!request} onClick={() => picker.current?.click()}>
        {t('useFile')}
      </Button>
      <input
        ref={picker}
        type="file"
        name="cookies"
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) run(() => readFile(file));
          // So that the same file can be chosen again after a new export.
          target.value = '';
        }}
      />
    </>
  );
}

/** Gives the sessions to a crawl that exists. */
export async function signInCrawl(crawl: string, signIns: SignIn[]): Promise<void> {
  await api.signIn({ crawl, signIns });
  const phase = useLibrary.getState().statuses[crawl]?.phase;
  const goesOn = phase === 'running' || phase === 'finished';
  showToast({ text: t(goesOn ? 'signedIn' : 'signedInResume', { sites: signIns.map(({ site }) => site).join(', ') }) });
}
