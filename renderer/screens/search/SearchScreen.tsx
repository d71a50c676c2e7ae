import { ScanSearch, SearchX } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { SearchAnswer } from '../../../shared/search.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { inspect, setQuery, useNavigation } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { useDebounced } from '../../state/useDebounced.ts';
import { nextOffset, usePages } from '../../state/usePages.ts';
import { common } from '../../text/common.ts';
import { formatCount, languageName } from '../../text/format.ts';
import { visible } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Segments, Select } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { Invitation } from './SearchHelp.tsx';
import { Result } from './Result.tsx';
import { enterSearchField, moveAmongResults } from './keyboard.ts';
import { t } from './text.ts';
import './search.css';

const PAGE = 10;

export function SearchScreen(): ReactElement {
  const crawl = useCrawlId();
  const typed = useNavigation((navigation) => navigation.query).trim();
  const query = useDebounced(typed, 80);
  const [where, setWhere] = useState<'thisCrawl' | 'allCrawls'>('thisCrawl');
  const [host, setHost] = useState('');
  const [language, setLanguage] = useState('');
  const pages = usePages(query, where, host, language);
  const everywhere = where === 'allCrawls';
  const request = {
    query,
    crawl: everywhere ? undefined : crawl,
    host: host || undefined,
    language: language || undefined,
  };
  // Once a page is full it stays as it is, so that results do not move while they are read.
  const answer = useCommand('search', query ? { ...request, offset: pages.cursor, limit: PAGE } : null, {
    pollMs: 2000,
    pollWhile: ({ total }) => total < PAGE,
  });
  useEffect(enterSearchField, []);

  const { data } = answer;
  return (
    <div className="screen">
      <div className="panel grow">
        <div className="panel-head search-head">
          <Segments
            label={t('where')}
            value={where}
            choices={[
              ['thisCrawl', t('thisCrawl')],
              ['allCrawls', t('allCrawls')],
            ]}
            onChange={setWhere}
          />
          <Facet
            label={common('host')}
            all={common('allHosts')}
            facet={data?.hosts}
            nameOf={visible}
            value={host}
            onChange={setHost}
          />
          <Facet
            label={t('language')}
            all={t('allLanguages')}
            facet={data?.languages}
            nameOf={languageName}
            value={language}
            onChange={setLanguage}
          />
          <p className="grow muted clip total" role="status">
            {data && t('total', { count: data.total })}
          </p>
          <Pager pages={pages} next={nextOffset(pages, PAGE, data?.total)} />
        </div>
        {typed ? (
          <Loaded query={answer}>
            {(found) => <Results key={pages.number} answer={found} query={typed} named={everywhere} />}
          </Loaded>
        ) : (
          <Invitation everywhere={everywhere} />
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
  named,
}: {
  answer: SearchAnswer;
  query: string;
  named: boolean;
}): ReactElement {
  const crawl = useCrawlId();
  const running = useStatus(({ phase }) => phase === 'running');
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
          <Button look="link" className="accent" onClick={() => setQuery(suggestion)}>
            {visible(suggestion)}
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
            <Result key={`${result.crawl} ${result.url}`} result={result} query={query} named={named} />
          ))}
        </ol>
      )}
    </div>
  );
}
