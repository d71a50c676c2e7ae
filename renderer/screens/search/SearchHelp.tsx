import { Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { useCrawlId, useLibrary } from '../../state/library.ts';
import { Empty } from '../../ui/notices.tsx';
import { t } from './text.ts';

const SYNTAX = [
  ['"write-ahead log"', 'phrase'],
  ['-draft', 'without'],
  ['json OR yaml', 'either'],
  ['crawl*', 'prefix'],
  ['site:example.org', 'site'],
  ['title:index inurl:docs', 'field'],
  ['lang:ko', 'lang'],
  ['type:hwp type:pdf', 'type'],
  ['after:2024-01-31 before:2025-01-01', 'dated'],
  ['is:new is:changed', 'isNew'],
  ['is:gone', 'isGone'],
] as const;

/** The query syntax, shown until something is typed. */
export function SearchHelp({ everywhere }: { everywhere: boolean }): ReactElement {
  const crawl = useCrawlId();
  const count = useLibrary(({ statuses }) =>
    (everywhere ? Object.values(statuses) : [statuses[crawl]]).reduce(
      (sum, status) => sum + (status?.counts.indexed ?? 0),
      0,
    ),
  );
  return (
    <Empty icon={Search} title={t('help', { count })} hint={t('helpHint')}>
      <dl className="facts syntax">
        {SYNTAX.map(([example, meaning]) => (
          <div key={meaning}>
            <dt>{t(meaning)}</dt>
            <dd className="mono">{example}</dd>
          </div>
        ))}
      </dl>
    </Empty>
  );
}
