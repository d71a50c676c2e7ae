import { FileQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { showDialog } from '../../state/dialogs.ts';
import { Button } from '../../ui/Button.tsx';
import { CompletenessDialog, summaryOf } from '../../features/completeness/CompletenessDialog.tsx';
import { FetchMissingButton } from '../../features/completeness/FetchMissingButton.tsx';
import { t } from '../../features/completeness/text.ts';
import { useArchiveCheck } from '../../features/completeness/useCompleteness.ts';
import '../../features/missed/missed.css';

/** On the Monitor of a finished crawl that saves assets, and yet lacks some. */
export function IncompleteNotice(): ReactNode {
  const check = useArchiveCheck();
  if (!check?.total) return null;
  return (
    <section className="missed" aria-label={t('incomplete')}>
      <h2>{t('incomplete')}</h2>
      <ul>
        <li className="row">
          <FileQuestion />
          <p className="grow">{summaryOf(check)}</p>
          <Button onClick={() => showDialog(<CompletenessDialog />)}>{t('list')}</Button>
          {check.fetchable > 0 && <FetchMissingButton />}
        </li>
      </ul>
    </section>
  );
}
