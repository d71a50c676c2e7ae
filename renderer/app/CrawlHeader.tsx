import { Pause, Play, RefreshCw, ScanSearch, Search, Square } from 'lucide-react';
import type { KeyboardEvent, ReactElement } from 'react';
import { api } from '../api/client.ts';
import { CrawlMenu } from '../features/crawls/CrawlMenu.tsx';
import { controlCrawl } from '../features/crawls/actions.tsx';
import { focusFirstResult, SEARCH_FIELD_ID } from '../screens/search/keyboard.ts';
import { displayPhase, useCrawlId, useLibrary, useStatus } from '../state/library.ts';
import { inspect, setQuery, showScreen, useNavigation } from '../state/navigation.ts';
import { common } from '../text/common.ts';
import { formatClock } from '../text/format.ts';
import { sanitize } from '../text/sanitize.ts';
import { Button } from '../ui/Button.tsx';
import { TextInput } from '../ui/fields.tsx';
import { PhaseLabel } from '../ui/states.tsx';
import { t } from './text.ts';

export function CrawlHeader(): ReactElement {
  const crawl = useCrawlId();
  const summary = useLibrary(({ crawls }) => crawls.find(({ id }) => id === crawl));
  const phase = useStatus(displayPhase) ?? 'stopped';
  const elsewhere = useStatus((status) => status.elsewhere);
  // Pause, Resume and Recrawl are one button, so that the focus stays on it when the phase changes.
  const [command, icon, label] =
    phase === 'running'
      ? (['pause', Pause, t('pause')] as const)
      : phase === 'finished' || phase === 'failed'
        ? (['recrawl', RefreshCw, common('recrawl')] as const)
        : (['resume', Play, common('resume')] as const);
  return (
    <header className="header">
      <h1 className="clip">{sanitize(summary?.name ?? '')}</h1>
      <span role="status">
        <PhaseLabel phase={phase} />
      </span>
      <Elapsed />
      {elsewhere && <span className="tag">{t('elsewhere')}</span>}
      <Button icon={icon} onClick={() => controlCrawl(command, crawl)}>
        {label}
      </Button>
      {(phase === 'running' || phase === 'paused') && (
        <Button icon={Square} onClick={() => controlCrawl('stop', crawl)}>
          {t('stop')}
        </Button>
      )}
      {summary && <CrawlMenu summary={summary} />}
      <SearchField />
      <Button icon={ScanSearch} label={t('inspect')} onClick={() => inspect(crawl)} />
    </header>
  );
}

function Elapsed(): ReactElement {
  const seconds = useStatus((status) => Math.floor(status.elapsedMs / 1000)) ?? 0;
  return (
    <span className="muted elapsed" title={t('elapsed')}>
      {formatClock(seconds)}
    </span>
  );
}

/** Typing here opens the Search screen, which has no field of its own. */
function SearchField(): ReactElement {
  const crawl = useCrawlId();
  const query = useNavigation((navigation) => navigation.query);
  const searching = useNavigation(({ screen }) => screen === 'search');
  const onChange = (text: string): void => {
    setQuery(text);
    if (!searching) showScreen('search');
  };
  // An empty search loads the table of pages while the operator types. The real one reports any problem.
  const onFocus = (): void => void api.search({ crawl, query: '' }).catch(() => {});
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    if (searching) focusFirstResult();
    else showScreen('search');
  };
  return (
    <span className={searching ? 'with-icon search-field searching' : 'with-icon search-field'}>
      <Search />
      <TextInput
        id={SEARCH_FIELD_ID}
        type="search"
        aria-label={t('search')}
        placeholder={t('search')}
        value={query}
        onChange={onChange}
        onFocus={onFocus}
        onKeyDown={onKeyDown}
      />
    </span>
  );
}
