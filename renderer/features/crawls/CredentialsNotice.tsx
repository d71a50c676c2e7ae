import type { ReactNode } from 'react';
import { useCrawlId } from '../../state/library.ts';
import { showScreen } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { problemText } from '../../text/sentences.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/notices.tsx';
import { t } from './text.ts';

/** Says when the crawl reaches a site without the credentials that were given for it, as after a redirect to HTTPS. */
export function CredentialsNotice(): ReactNode {
  const crawl = useCrawlId();
  const hasCredentials = Boolean(useCommand('getSetup', { crawl }).data?.access.sites.length);
  const [hint] =
    useCommand('checkCredentials', hasCredentials ? { crawl } : null, { pollMs: 5000 }).data?.warnings ?? [];
  if (!hint) return null;
  return (
    <Notice tone="warning" text={problemText(hint)}>
      <Button onClick={() => showScreen('settings')}>{t('openSettings')}</Button>
    </Notice>
  );
}
