import { ClipboardList, Download, FileCheck, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { showScreen } from '../../state/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { CompletenessDialog } from '../completeness/CompletenessDialog.tsx';
import { t as completeness } from '../completeness/text.ts';
import { ExportDialog } from '../export/ExportDialog.tsx';
import { BrowseButton } from '../replay/BrowseButton.tsx';
import { t } from './text.ts';
import { useMissed } from './useMissed.ts';
import './missed.css';

/** What a finished crawl has, and what can be done with it. */
export function NextSteps(): ReactNode {
  const crawl = useCrawlId();
  const pages = useStatus(({ phase, problem, counts }) => (phase === 'finished' && !problem ? counts.indexed : 0));
  const report = useMissed();
  if (!pages || !report?.gotIn) return null;
  return (
    <section className="panel next-steps" aria-label={t('nextSteps')}>
      <p>
        {t('pages', { count: pages })} {report.savedFiles > 0 && t('files', { count: report.savedFiles })}
      </p>
      <div className="row wrap">
        <Button icon={Search} onClick={() => showScreen('search')}>
          {t('search')}
        </Button>
        <BrowseButton />
        <Button icon={ClipboardList} onClick={() => showScreen('report')}>
          {t('report')}
        </Button>
        <Button icon={FileCheck} onClick={() => showDialog(<CompletenessDialog />)}>
          {completeness('check')}
        </Button>
        <Button icon={Download} onClick={() => showDialog(<ExportDialog crawl={crawl} />)}>
          {t('export')}
        </Button>
      </div>
    </section>
  );
}
