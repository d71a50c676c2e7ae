import { X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { CrawlSetup } from '../../../shared/commands.ts';
import { api } from '../../api/client.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { formatDateTime } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { TextField } from '../../ui/fields.tsx';
import { SignInButtons, signInCrawl } from './SignInButtons.tsx';
import { t } from './text.ts';

/** A crawl's sign-ins, on the Settings screen. Each change holds at once. */
export function SignInPanel({ setup: { roots, access } }: { setup: CrawlSetup }): ReactElement {
  const crawl = useCrawlId();
  const [url, setUrl] = useState(roots[0] ?? '');
  const signOut = (site: string): void =>
    runAction(() => api.changeSetup({ crawl, access: { signOut: [`http://${site}/`] } }));
  return (
    <Panel title={t('heading')}>
      <div className="panel-body stack">
        {access.signIns?.map(({ site, source, at, encrypted }) => (
          <div key={site} className="row">
            <div className="grow">
              <strong>{sanitize(site)}</strong>
              <p className="note">{t(source, { time: formatDateTime(at) })}</p>
            </div>
            <span className="tag" title={encrypted ? undefined : t('notEncryptedMeaning')}>
              {t(encrypted ? 'encrypted' : 'notEncrypted')}
            </span>
            <Button variant="quiet" icon={X} label={t('remove', { site })} onClick={() => signOut(site)} />
          </div>
        ))}
        <TextField label={t('site')} hint={t('hint')} value={url} onChange={setUrl} />
        <div className="row">
          <SignInButtons
            request={url.trim() === '' ? null : { crawl, url }}
            onSignIn={(signIns) => signInCrawl(crawl, signIns)}
          />
        </div>
      </div>
    </Panel>
  );
}
