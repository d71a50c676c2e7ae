import { Braces, FileWarning, Link2Off, LockKeyhole, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Missed, MissedKind } from '../../../shared/missed.ts';
import { describeMissed } from '../../../shared/text/missed.ts';
import { api } from '../../api/client.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { inspect } from '../../state/navigation.ts';
import { runAction, showToast } from '../../state/toasts.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { UrlLink } from '../../ui/UrlLink.tsx';
import { announce } from '../rules/actions.ts';
import { SignInButtons, signInCrawl } from '../sign-in/SignInButtons.tsx';
import { t } from './text.ts';
import { useMissed } from './useMissed.ts';
import './missed.css';

const ICONS: Record<MissedKind, LucideIcon> = {
  'signed-out': LockKeyhole,
  'login-wall': LockKeyhole,
  'nofollow-root': Link2Off,
  'script-links': Braces,
  'script-content': Braces,
  'post-wanted': Braces,
  'clicks-withheld': Braces,
  'large-files': FileWarning,
  'damaged-files': FileWarning,
  'unreadable-files': FileWarning,
};

/** What probably kept pages away, each with its count, an example, and the button that mends it. */
export function MissedPanel(): ReactNode {
  const report = useMissed();
  const isFinished = useStatus(({ phase }) => phase === 'finished');
  // `SignedOutNotice` says that on every screen.
  const missed = report?.missed.filter(({ kind }) => kind !== 'signed-out') ?? [];
  if (missed.length === 0) return null;
  const title = t(isFinished && !report?.gotIn ? 'neverGotIn' : 'title');
  return (
    <section className="missed" aria-label={title}>
      <h2>{title}</h2>
      <ul>
        {missed.map((one) => {
          const Icon = ICONS[one.kind];
          return (
            <li key={one.kind} className="row">
              <Icon />
              <div className="grow">
                <p>{decodeAndSanitize(describeMissed(one, language()))}</p>
                <p className="note row">
                  {t('example')} <UrlLink url={one.example} />
                </p>
              </div>
              <MendButton missed={one} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function MendButton({ missed: { kind, example, mend } }: { missed: Missed }): ReactElement {
  const crawl = useCrawlId();
  const goesOn = useStatus(({ phase }) => phase === 'running' || phase === 'finished');
  if (kind === 'login-wall' || kind === 'signed-out')
    return <SignInButtons primary request={{ crawl, url: example }} onSignIn={(given) => signInCrawl(crawl, given)} />;
  if (!mend || kind === 'unreadable-files') return <Button onClick={() => inspect(crawl, example)}>{t('why')}</Button>;
  const apply = async (): Promise<void> => {
    const { action } = await api.mendMissed({ crawl, kind });
    const text = t(goesOn ? 'mending' : 'queued');
    if (mend.by === 'settings') announce(crawl, action, text);
    else showToast({ text });
  };
  return <Button onClick={() => runAction(apply)}>{t(kind)}</Button>;
}
