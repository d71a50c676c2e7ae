import { IgnoreButton, UnignoreButton } from '../../features/parameters/IgnoreDialog.tsx';
import { t as rulesText } from '../../features/rules/text.ts';
import { explainQueue, trapFigures, TrapStanding } from '../../features/traps/TrapStanding.tsx';
import { TriangleAlert } from 'lucide-react';
import { Fragment, useEffect, useId, useRef, type ReactElement } from 'react';
import type { TrapRow } from '../../../shared/rules.ts';
import { TrapActions } from '../../features/traps/TrapActions.tsx';
import { needsReview, trapName, trapSummary } from '../../features/traps/trap-rows.ts';
import { formatCount, formatDateTime } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { RuleText, UrlLink, UrlList } from '../../ui/UrlLink.tsx';
import { evidenceLabel, t } from './text.ts';

/** The `selected` card is the one that was clicked on another screen. It gets the focus and shows its evidence. */
export function TrapCard({ trap, selected }: { trap: TrapRow; selected: boolean }): ReactElement {
  const id = useId();
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (selected) card.current?.focus();
  }, [selected]);
  const open = needsReview(trap);
  const queueNote = explainQueue(trap);
  return (
    <article ref={card} className={selected ? 'panel trap selected' : 'panel trap'} tabIndex={-1} aria-labelledby={id}>
      <div className="row">
        <TriangleAlert color={open ? 'var(--held)' : 'var(--muted)'} />
        <h2 id={id}>{trapName(trap)}</h2>
        <TrapStanding trap={trap} />
        <span className="grow muted clip">{trapFigures(trap)}</span>
        {open && trap.parameter && <IgnoreButton rule={trap.parameter.rule} />}
        {trap.parameter?.ignored && !trap.ruling ? (
          <UnignoreButton rule={trap.parameter.rule} />
        ) : (
          <TrapActions trap={trap} />
        )}
      </div>
      <RuleText rule={trap.pattern} />
      <p>{trapSummary(trap)}</p>
      {trap.ruling && !trap.ruling.own && (
        <p className="muted clip">
          {rulesText('coveredBy')} <RuleText rule={trap.ruling.rule} />
        </p>
      )}
      {queueNote && <p className="muted">{queueNote}</p>}
      {open && trap.takesRealPages && <p className="muted">{t('takesRealPages')}</p>}
      <details open={selected}>
        <summary>{t('evidence')}</summary>
        <Evidence trap={trap} />
      </details>
    </article>
  );
}

function Evidence({ trap: { entry, samples, suggestedRule, evidence, detectedAt } }: { trap: TrapRow }): ReactElement {
  return (
    <dl className="evidence">
      {entry && <dt>{t('entry')}</dt>}
      {entry && (
        <dd>
          <UrlLink url={entry} />
        </dd>
      )}
      <dt>{t('samples')}</dt>
      <dd>
        <UrlList urls={samples} />
      </dd>
      <dt>{t('suggestedRule')}</dt>
      <dd>
        <RuleText rule={suggestedRule} />
      </dd>
      {Object.entries(evidence).map(([name, value]) => (
        <Fragment key={name}>
          <dt>{evidenceLabel(name)}</dt>
          <dd>{typeof value === 'number' ? formatCount(value) : decodeAndSanitize(String(value))}</dd>
        </Fragment>
      ))}
      <dt>{t('detected')}</dt>
      <dd>{formatDateTime(detectedAt)}</dd>
    </dl>
  );
}
