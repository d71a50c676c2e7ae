import type { ReactElement, ReactNode } from 'react';
import { toProblem } from '../../../shared/problem.ts';
import type { Remedy, RemedyKind } from '../../../shared/remedies.ts';
import { describeAction } from '../../../shared/text/actions.ts';
import { describeRemedy } from '../../../shared/text/remedies.ts';
import type { Why } from '../../../shared/urls.ts';
import { api } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId, useLibrary } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { Notice, ProblemNotice } from '../../ui/notices.tsx';
import { Examples } from '../rules/Preview.tsx';
import { announce } from '../rules/actions.ts';
import { t } from './text.ts';

interface Target {
  crawl: string;
  url: string;
  kind: RemedyKind;
}

const sentenceOf = (remedy: Remedy): string => decodeAndSanitize(describeRemedy(remedy, language()));

async function apply(target: Target): Promise<void> {
  const phase = useLibrary.getState().statuses[target.crawl]?.phase;
  const { action } = await api.applyRemedy(target);
  const what = decodeAndSanitize(describeAction(action, language()));
  const goesOn = phase === 'running' || phase === 'finished';
  announce(target.crawl, action, goesOn ? what : t('onResume', { what }));
}

/** Each way to get the page, with what it would fetch. One that takes more than the page, or acts on the site, asks first. */
export function Remedies({ why, remedies }: { why: Why; remedies: Remedy[] }): ReactNode {
  const crawl = useCrawlId();
  const acts = why.reason === 'action-link';
  const choose = (remedy: Remedy): void => {
    const target = { crawl, url: why.url, kind: remedy.kind };
    if (acts || (remedy.kind !== 'fetch-page' && remedy.kind !== 'retry'))
      showDialog(<RemedyDialog target={target} remedy={remedy} acts={acts} />);
    else runAction(() => apply(target));
  };
  if (remedies.length === 0) return null;
  return (
    <div className="remedies">
      {remedies.map((remedy, position) => (
        <div key={remedy.kind}>
          <Button
            variant={position === 0 && remedy.kind !== 'ignore-robots' ? 'primary' : undefined}
            onClick={() => choose(remedy)}
          >
            {t(remedy.kind)}
          </Button>
          <p className="note">{sentenceOf(remedy)}</p>
        </div>
      ))}
    </div>
  );
}

function RemedyDialog({ target, remedy, acts }: { target: Target; remedy: Remedy; acts: boolean }): ReactElement {
  const { data: effect, error } = useCommand('previewRemedy', target);
  const label = t(remedy.kind);
  return (
    <FormDialog title={label} action={label} danger={acts} onSubmit={() => apply(target)}>
      <p className="remedy-sentence">{sentenceOf(remedy)}</p>
      {acts && <Notice tone="warning" text={t('actsOnSite')} />}
      <ProblemNotice problem={error ? toProblem(error) : undefined} />
      <div className="preview">
        <p role="status">
          <strong>{effect ? t('willFetch', { count: effect.queued }) : t('counting')}</strong>
          {effect && effect.queued > 0 && !acts && ` ${t('andTheirLinks')}`}
          {effect && effect.indexed > 0 && ` ${t('backInSearch', { count: effect.indexed })}`}
        </p>
        <Examples examples={effect?.examples ?? []} />
      </div>
    </FormDialog>
  );
}
