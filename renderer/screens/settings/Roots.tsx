import { X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { RootsField } from '../../features/crawls/RootsField.tsx';
import { useList } from '../../features/lists/useList.ts';
import { announce } from '../../features/rules/actions.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { useSubmit } from '../../state/useSubmit.ts';
import { common } from '../../text/common.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { UrlLink } from '../../ui/UrlLink.tsx';
import { FilterInput } from '../../ui/fields.tsx';
import { ProblemNotice } from '../../ui/notices.tsx';
import { t } from './text.ts';

const MAX_SHOWN_ROOTS = 8;

async function removeRoot(crawl: string, url: string): Promise<void> {
  const { action } = await api.changeSetup({ crawl, removeRoots: [url] });
  announce(crawl, action, t('rootRemoved', { url: decodeAndSanitize(url) }));
}

function RootList({ roots }: { roots: string[] }): ReactElement {
  const crawl = useCrawlId();
  const [filter, setFilter] = useState('');
  const isLong = roots.length > MAX_SHOWN_ROOTS;
  const wanted = isLong ? filter.trim().toLowerCase() : '';
  const found = wanted ? roots.filter((url) => decodeAndSanitize(url).toLowerCase().includes(wanted)) : roots;
  return (
    <div className="root-list">
      {isLong && <FilterInput label={t('filterRoots')} value={filter} onChange={setFilter} />}
      <ul className="lines">
        {found.slice(0, MAX_SHOWN_ROOTS).map((url) => (
          <li key={url}>
            <UrlLink url={url} />
            {roots.length > 1 && (
              <Button
                variant="quiet"
                icon={X}
                label={t('removeRoot', { url: decodeAndSanitize(url) })}
                onClick={() => runAction(() => removeRoot(crawl, url))}
              />
            )}
          </li>
        ))}
      </ul>
      {found.length === 0 && wanted && <p className="note">{common('noMatch')}</p>}
      {found.length > MAX_SHOWN_ROOTS && (
        <p className="note">{common('andMore', { count: found.length - MAX_SHOWN_ROOTS })}</p>
      )}
    </div>
  );
}

export function Roots({ roots }: { roots: string[] }): ReactElement {
  const crawl = useCrawlId();
  const added = useList('readRoots');
  const { submit, busy, problem } = useSubmit(async () => {
    const { action } = await api.changeSetup({ crawl, addRoots: (await added.read()).map(({ text }) => text) });
    announce(crawl, action, t('rootsAdded', { count: action.changes.length }));
    added.clear();
  });
  return (
    <Panel title={t('roots')}>
      <div className="panel-body">
        <RootList roots={roots} />
        <form className="add-roots" onSubmit={submit}>
          <RootsField list={added} label={t('moreRoots')} />
          {added.problems.length === 0 && <ProblemNotice problem={problem} />}
          <Button type="submit" disabled={added.empty || added.obstacle !== undefined} aria-busy={busy}>
            {t('addRoots')}
          </Button>
        </form>
      </div>
    </Panel>
  );
}
