import { Bell, BellRing, Check, Trash2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { SavedSearch } from '../../../shared/saved-searches.ts';
import { api } from '../../api/client.ts';
import { useCrawlId } from '../../state/library.ts';
import { inspect, setQuery } from '../../state/navigation.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatDateTime } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { t } from './text.ts';

const MAX_SHOWN_MATCHES = 10;

/** Saves the search on screen. Once it is saved, the button leads to the list of saved searches. */
export function SaveSearchButton({ query }: { query: string }): ReactElement {
  const crawl = useCrawlId();
  const isSaved = useCommand('listSavedSearches', { crawl }).data?.some((saved) => saved.query === query);
  return (
    <Button
      icon={isSaved ? BellRing : Bell}
      onClick={() => (isSaved ? setQuery('') : runAction(() => api.saveSearch({ crawl, query })))}
    >
      {t(isSaved ? 'showSaved' : 'saveSearch')}
    </Button>
  );
}

function SavedSearchItem({ search: { query, matches, total } }: { search: SavedSearch }): ReactElement {
  const crawl = useCrawlId();
  const shown = matches.slice(0, MAX_SHOWN_MATCHES);
  return (
    <li>
      <div className="row">
        <Button variant="link" className="accent clip" onClick={() => setQuery(query)}>
          {sanitize(query)}
        </Button>
        <span className={total > 0 ? 'tag' : 'muted'}>
          {total > 0 ? t('newMatches', { count: total }) : t('noNewMatch')}
        </span>
        <span className="grow" />
        {total > 0 && (
          <Button variant="quiet" icon={Check} onClick={() => runAction(() => api.markSearchRead({ crawl, query }))}>
            {t('markRead')}
          </Button>
        )}
        <Button
          variant="quiet"
          icon={Trash2}
          label={t('removeSaved', { query })}
          onClick={() => runAction(() => api.removeSavedSearch({ crawl, query }))}
        />
      </div>
      {shown.map(({ url, title, foundAt }) => (
        <div key={url} className="row saved-match">
          <Button variant="link" className="clip" onClick={() => inspect(crawl, url)}>
            {sanitize(title)}
          </Button>
          <span className="note">{formatDateTime(foundAt)}</span>
        </div>
      ))}
      {total > shown.length && <p className="note saved-match">{t('moreMatches', { count: total - shown.length })}</p>}
    </li>
  );
}

/** Shown until something is typed. */
export function SavedSearches(): ReactNode {
  const searches = useCommand('listSavedSearches', { crawl: useCrawlId() }).data ?? [];
  return (
    searches.length > 0 && (
      <section className="saved-searches" aria-label={t('showSaved')}>
        <h2>{t('showSaved')}</h2>
        <p className="note">{t('savedHint')}</p>
        <ul>
          {searches.map((search) => (
            <SavedSearchItem key={search.query} search={search} />
          ))}
        </ul>
      </section>
    )
  );
}
