import { countWaiting } from '../../../shared/urls.ts';
import { CircleCheck, Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Coverage, FindingKind, Report } from '../../../shared/report.ts';
import { describeCoverage, findingTitles, reportPhrases } from '../../../shared/text/report.ts';
import { recrawlWith } from '../../features/crawls/actions.tsx';
import { ExportDialog } from '../../features/export/ExportDialog.tsx';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';
import { nextOffset, usePages, type Pages } from '../../state/usePages.ts';
import { formatCount } from '../../text/format.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Empty, Loaded, Loading, Notice } from '../../ui/notices.tsx';
import { FindingItem } from './FindingItem.tsx';
import './report.css';
import { t } from './text.ts';

const PAGE_SIZE = 50;
const MAX_RELATED_URLS = 50;

type Section = Report['sections'][number];

export function ReportScreen(): ReactElement {
  const crawl = useCrawlId();
  const [chosen, choose] = useState<FindingKind>();
  const pages = usePages(crawl, chosen);
  // Page 1 is loaded for all sections at once, so that choosing another section does not scan the crawl again.
  const slice = pages.cursor === undefined ? {} : { kind: chosen, offset: pages.cursor };
  const report = useCommand(
    'report',
    { crawl, limit: PAGE_SIZE, relatedLimit: MAX_RELATED_URLS, ...slice },
    { pollMs: 3000 },
  );
  return (
    <Loaded query={report}>
      {({ coverage, sections }) => {
        const section = sections.find(({ kind, total }) => (chosen ? kind === chosen : total > 0)) ?? sections[0];
        return (
          <div className="screen">
            <CoverageNotice coverage={coverage} />
            <div className="report">
              <ul className="panel report-sections" aria-label={t('sections')}>
                {sections.map(({ kind, total }) => (
                  <li key={kind}>
                    <button type="button" aria-current={kind === section?.kind} onClick={() => choose(kind)}>
                      <span className="grow">{findingTitles[kind][language()]}</span>
                      <span className={toneOf(kind, total)}>{formatCount(total)}</span>
                    </button>
                  </li>
                ))}
              </ul>
              {section && <Findings section={section} pages={pages} pending={report.isPlaceholderData} />}
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

function toneOf(kind: FindingKind, total: number): string {
  if (total === 0) return 'tag none';
  return kind === 'broken-links' || kind === 'broken-assets' ? 'tag bad' : 'tag';
}

function CoverageNotice({ coverage }: { coverage: Coverage }): ReactElement {
  const crawl = useCrawlId();
  const { counts, assetsChecked, outgoingChecked } = coverage;
  const checkAll = (): void => recrawlWith(crawl, { checkLinks: true, ...(!assetsChecked && { assets: 'check' }) });
  return (
    <Notice
      tone={countWaiting(coverage) + counts.held > 0 ? 'warning' : 'info'}
      text={describeCoverage(coverage, language())}
    >
      {!(assetsChecked && outgoingChecked) && <Button onClick={checkAll}>{t('checkAll')}</Button>}
      <Button icon={Download} onClick={() => showDialog(<ExportDialog crawl={crawl} initial="report" />)}>
        {t('export')}
      </Button>
    </Notice>
  );
}

function Findings({ section, pages, pending }: { section: Section; pages: Pages; pending: boolean }): ReactElement {
  const { kind, total, findings } = section;
  return (
    <Panel
      title={findingTitles[kind][language()]}
      tools={<Pager pages={pages} next={nextOffset(pages, PAGE_SIZE, total)} />}
    >
      <p className="report-about note">{t(kind)}</p>
      {findings.length > 0 ? (
        <ul className="findings" key={`${kind} ${pages.number}`}>
          {findings.map((finding) => (
            <FindingItem key={finding.url} finding={finding} />
          ))}
        </ul>
      ) : pending ? (
        <Loading />
      ) : (
        <Empty icon={CircleCheck} title={reportPhrases.nothing[language()]} />
      )}
    </Panel>
  );
}
