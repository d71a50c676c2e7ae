import type { ReactNode } from 'react';
import { describeMissed } from '../../../shared/text/missed.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Notice } from '../../ui/notices.tsx';
import { SignInButtons, signInCrawl } from '../sign-in/SignInButtons.tsx';

/** Asks the operator to sign in again while a host waits for that, whether or not other hosts are still crawled. */
export function SignedOutNotice(): ReactNode {
  const crawl = useCrawlId();
  const hasParked = useStatus(({ parkedHosts }) => parkedHosts > 0);
  const report = useCommand('listMissed', hasParked ? { crawl } : null, { pollMs: 5000 }).data;
  const ended = hasParked && report?.missed.find(({ kind }) => kind === 'signed-out');
  if (!ended) return null;
  return (
    <Notice tone="warning" text={decodeAndSanitize(describeMissed(ended, language()))}>
      <SignInButtons
        again
        primary
        request={{ crawl, url: ended.example }}
        onSignIn={(given) => signInCrawl(crawl, given)}
      />
    </Notice>
  );
}
