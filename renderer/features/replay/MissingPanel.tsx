import { useEffect, useRef, useState, type ReactElement } from 'react';
import { describeMissing } from '../../../shared/completeness.ts';
import type { ReplayState } from '../../../shared/replay.ts';
import { api } from '../../api/client.ts';
import { useCrawlId } from '../../state/library.ts';
import { useSubmit } from '../../state/useSubmit.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { ProblemNotice } from '../../ui/notices.tsx';
import { t } from './text.ts';
import { control } from './useReplayView.ts';

const POLL_MS = 400;

/** Resolves once the URLs are no longer on their way, and says whether any has been left in the queue. */
async function waitForFetches(crawl: string, urls: string[], isWanted: () => boolean): Promise<boolean> {
  for (const url of urls) {
    while (isWanted()) {
      // In this order, a run that ends between the two questions is not taken for one that has left the URL.
      const { phase } = await api.status({ crawl });
      const { state } = await api.why({ crawl, url });
      if (state !== 'queued' && state !== 'fetching') break;
      if (phase !== 'running') return true;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }
  return false;
}

/** What the shown page has asked for in vain, and why. Give it the page's address as its key. */
export function MissingPanel({ page, missing }: { page: string; missing: ReplayState['missing'] }): ReactElement {
  const crawl = useCrawlId();
  const [isQueued, setQueued] = useState(false);
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);
  // The page's own host stands in the address bar, and would only hide the names of its files.
  const origin = URL.parse(page)?.origin ?? '';
  const addresses = missing.flatMap(({ url, isPage, fetchable }) => (fetchable ? { url, isPage, page } : []));
  const { submit, busy, problem } = useSubmit(async () => {
    await api.fetchMissing({ crawl, addresses });
    const urls = addresses.map(({ url }) => url);
    setQueued(await waitForFetches(crawl, urls, () => isShown.current));
    if (isShown.current) control({ action: 'reload' });
  });
  return (
    <section className="replay-missing" aria-label={t('missingTitle')}>
      <h3>{t('missingTitle')}</h3>
      {missing.length === 0 && <p className="muted">{t('complete')}</p>}
      {addresses.length > 0 && (
        <Button variant="primary" aria-busy={busy} onClick={submit}>
          {t('fetch')}
        </Button>
      )}
      {(busy || (isQueued && addresses.length > 0)) && (
        <p className="note" role="status">
          {t(busy ? 'fetching' : 'queued')}
        </p>
      )}
      <ProblemNotice problem={problem} />
      <ul tabIndex={missing.length > 0 ? 0 : undefined}>
        {missing.map((one) => (
          <li key={one.url}>
            <bdi dir="ltr">
              {decodeAndSanitize(one.url.startsWith(`${origin}/`) ? one.url.slice(origin.length) : one.url)}
            </bdi>
            <p className="note">{decodeAndSanitize(describeMissing(one, language()))}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
