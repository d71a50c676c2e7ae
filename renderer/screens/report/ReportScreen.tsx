import { CircleCheck, Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import {
  countOf,
  FindingStanding,
  sectionsOf,
  Severity,
  type Coverage,
  type FindingKind,
  type Report,
  type Section,
} from '../../../shared/report.ts';
import { findingKinds } from '../../../shared/text/finding-kinds.ts';
import {
  countIn,
  describeCoverage,
  describeTotals,
  reportPhrases,
  standingTitles,
} from '../../../shared/text/report.ts';
import { countWaiting } from '../../../shared/urls.ts';
import { recrawlWith } from '../../features/crawls/actions.tsx';
import { ExportDialog } from '../../features/export/ExportDialog.tsx';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';
import { nextOffset, usePages } from '../../state/usePages.ts';
import { formatCount } from '../../text/format.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { SegmentedControl } from '../../ui/fields.tsx';
import { Empty, Loaded, Loading, Notice } from '../../ui/notices.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { dismiss, restore } from './dismissals.ts';
import { FindingItem } from './FindingItem.tsx';
import './report.css';
import { SectionList } from './SectionList.tsx';
import { t } from './text.ts';

const PAGE_SIZE = 50;
const MAX_RELATED_URLS = 50;

export function ReportScreen(): ReactElement {
  const crawl = useCrawlId();
  const [chosen, choose] = useState<FindingKind>();
  const [show, setShow] = useState<FindingStanding>('open');
  const totals = useCommand('report', { crawl, limit: 0 }, { pollMs: 3000 });
  return (
    <Loaded query={totals}>
      {(report) => {
        const ranked = Severity.options.flatMap((severity) => sectionsOf(report.sections, severity));
        const section = ranked.find((one) => (chosen ? one.kind === chosen : countOf(one, show) > 0));
        const changeShown = (standing: FindingStanding): void => {
          setShow(standing);
          choose(section && countOf(section, standing) > 0 ? section.kind : undefined);
        };
        return (
          <div className="screen">
            <CoverageNotice coverage={report.coverage} />
            <Summary report={report} show={show} onShow={changeShown} />
            <div className="report">
              <SectionList sections={report.sections} show={show} current={section?.kind} onChoose={choose} />
              {section ? (
                <Findings section={section} show={show} isDismissed={report.dismissedKinds.includes(section.kind)} />
              ) : (
                <div className="panel">
                  <Empty icon={CircleCheck} title={reportPhrases.nothing[language()]} />
                </div>
              )}
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

function Summary({
  report,
  show,
  onShow,
}: {
  report: Report;
  show: FindingStanding;
  onShow: (standing: FindingStanding) => void;
}): ReactElement {
  const isOffered = (standing: FindingStanding): boolean =>
    standing === 'open' ||
    standing === show ||
    (standing === 'dismissed'
      ? countIn(report, standing) + report.dismissedKinds.length > 0
      : report.comparedWith !== null);
  const choices = FindingStanding.options
    .filter(isOffered)
    .map((one): [FindingStanding, string] => [
      one,
      `${standingTitles[one][language()]} ${formatCount(countIn(report, one))}`,
    ]);
  return (
    <div className="report-summary">
      <p className="grow">{describeTotals(report, language())}</p>
      {choices.length > 1 && <SegmentedControl label={t('show')} value={show} choices={choices} onChange={onShow} />}
    </div>
  );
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

function Findings({
  section,
  show,
  isDismissed,
}: {
  section: Section;
  show: FindingStanding;
  isDismissed: boolean;
}): ReactElement {
  const crawl = useCrawlId();
  const { kind } = section;
  const total = countOf(section, show);
  const pages = usePages(crawl, kind, show);
  const input = { crawl, kind, show, offset: pages.cursor, limit: PAGE_SIZE, relatedLimit: MAX_RELATED_URLS };
  const listed = useCommand('report', input, { pollMs: 3000 });
  const { title, advice } = findingKinds[kind];
  const tools = (
    <>
      {(isDismissed || (show === 'open' && total > 1)) && (
        <Button variant="quiet" onClick={() => (isDismissed ? restore : dismiss)(crawl, { kind, url: null })}>
          {t(isDismissed ? 'restoreKind' : 'dismissKind')}
        </Button>
      )}
      <Pager pages={pages} next={nextOffset(pages, PAGE_SIZE, total)} />
    </>
  );
  return (
    <Panel title={title[language()]} tools={tools}>
      <p className="report-about note">{advice[language()]}</p>
      <Loaded query={listed}>
        {({ sections }) => {
          const findings = sections.find((one) => one.kind === kind)?.findings ?? [];
          if (findings.length === 0)
            return listed.isPlaceholderData ? (
              <Loading />
            ) : (
              <Empty icon={CircleCheck} title={reportPhrases.nothing[language()]} />
            );
          return (
            <ul className="findings" key={`${kind} ${show} ${pages.number}`}>
              {findings.map((finding) => (
                <FindingItem key={finding.url} finding={finding} isKindDismissed={isDismissed} />
              ))}
            </ul>
          );
        }}
      </Loaded>
    </Panel>
  );
}
