import { SavedSearches, SaveSearchButton } from './SavedSearches.tsx';
import { RefreshCw, ScanSearch, SearchX } from 'lucide-react';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import type { SearchAnswer } from '../../../shared/search.ts';
import { useCrawlId, useIsRunning } from '../../state/library.ts';
import { inspect, setQuery, setSearchOptions, useNavigation } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { useDebounced } from '../../state/useDebounced.ts';
import { nextOffset, usePages } from '../../state/usePages.ts';
import { common } from '../../text/common.ts';
import { formatCount, languageName } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { SegmentedControl, Select } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { Result } from './Result.tsx';
import { SearchHelp } from './SearchHelp.tsx';
import { focusSearchField, moveAmongResults } from './keyboard.ts';
import { t } from './text.ts';
import { useSteadyResults } from './useSteadyResults.ts';
import './search.css';

const PAGE_SIZE = 10;

export function SearchScreen(): ReactElement {
  const crawl = useCrawlId();
  const typed = useNavigation((navigation) => navigation.query).trim();
  const query = useDebounced(typed, 80);
  const { allCrawls: everywhere, host, language } = useNavigation((navigation) => navigation.searchOptions);
  const pages = usePages(query, everywhere, host, language);
  const request = {
    query,
    crawl: everywhere ? undefined : crawl,
    host: host || undefined,
    language: language || undefined,
  };
  const input = query ? { ...request, offset: pages.cursor, limit: PAGE_SIZE } : null;
  const answer = useCommand('search', input, { pollMs: 2000 });
  const { shown, showLatest } = useSteadyResults(answer, JSON.stringify(input), PAGE_SIZE);
  useEffect(focusSearchField, []);

  const { data } = answer;
  return (
    <div className="screen">
      <div className="panel grow">
        <div className="panel-head search-head">
          <SegmentedControl
            label={t('where')}
            value={everywhere ? 'allCrawls' : 'thisCrawl'}
            choices={[
              ['thisCrawl', t('thisCrawl')],
              ['allCrawls', t('allCrawls')],
            ]}
            onChange={(where) => setSearchOptions({ allCrawls: where === 'allCrawls' })}
          />
          <Facet
            label={common('host')}
            all={common('allHosts')}
            facet={data?.hosts}
            nameOf={sanitize}
            value={host}
            onChange={(chosen) => setSearchOptions({ host: chosen })}
          />
          <Facet
            label={t('language')}
            all={t('allLanguages')}
            facet={data?.languages}
            nameOf={languageName}
            value={language}
            onChange={(chosen) => setSearchOptions({ language: chosen })}
          />
          <p className="grow muted clip total" role="status">
            {data && t('total', { count: data.total })}
          </p>
          {showLatest && (
            <Button
              variant="primary"
              icon={RefreshCw}
              onClick={() => {
                showLatest();
                focusSearchField();
              }}
            >
              {t('showNewer')}
            </Button>
          )}
          {typed && !everywhere && <SaveSearchButton query={typed} />}
          <Pager pages={pages} next={nextOffset(pages, PAGE_SIZE, data?.total)} />
        </div>
        {typed ? (
          <Loaded query={answer}>
            {(found) => <Results key={pages.number} answer={shown ?? found} query={typed} everywhere={everywhere} />}
          </Loaded>
        ) : (
          <div className="search-start">
            <SavedSearches />
            <SearchHelp everywhere={everywhere} />
          </div>
        )}
      </div>
    </div>
  );
}

interface FacetProps {
  label: string;
  all: string;
  facet: SearchAnswer['hosts'] | undefined;
  nameOf: (value: string) => string;
  value: string;
  onChange: (value: string) => void;
}

function Facet({ label, all, facet = [], nameOf, value, onChange }: FacetProps): ReactNode {
  const found = !value || facet.some((each) => each.value === value) ? facet : [{ value, count: 0 }, ...facet];
  const choices = found.map((each) => [each.value, `${nameOf(each.value)} (${formatCount(each.count)})`] as const);
  return (
    found.length > 0 && (
      <Select aria-label={label} choices={[['', all], ...choices]} value={value} onChange={onChange} />
    )
  );
}

function Results({
  answer: { results, suggestion },
  query,
  everywhere,
}: {
  answer: SearchAnswer;
  query: string;
  everywhere: boolean;
}): ReactElement {
  const crawl = useCrawlId();
  const running = useIsRunning(everywhere ? undefined : crawl);
  return (
    <div className="results">
      {/^https?:\/\/\S+$/i.test(query) && (
        <Button icon={ScanSearch} onClick={() => inspect(crawl, query)}>
          {t('inspectTyped')}
        </Button>
      )}
      {suggestion && (
        <p className="suggestion">
          {t('didYouMean')}{' '}
          <Button variant="link" className="accent" onClick={() => setQuery(suggestion)}>
            {sanitize(suggestion)}
          </Button>
        </p>
      )}
      {results.length === 0 ? (
        <Empty icon={SearchX} title={t('none')} hint={t(running ? 'noneYet' : 'noneHint')}>
          <Button onClick={() => inspect(crawl)}>{t('whyMissing')}</Button>
        </Empty>
      ) : (
        <ol aria-label={t('results')} onKeyDown={moveAmongResults}>
          {results.map((result) => (
            <Result key={`${result.crawl} ${result.url}`} result={result} query={query} showCrawlName={everywhere} />
          ))}
        </ol>
      )}
    </div>
  );
}
