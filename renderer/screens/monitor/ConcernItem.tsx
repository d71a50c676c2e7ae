import { IgnoreButton } from '../../features/parameters/IgnoreDialog.tsx';
import { TrendingUp, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CostRow } from '../../../shared/costs.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { BlockButton } from '../../features/rules/BlockDialog.tsx';
import { HoldButton, useHolds } from '../../features/rules/HoldButton.tsx';
import { TrapActions } from '../../features/traps/TrapActions.tsx';
import { trapFigures, TrapStanding } from '../../features/traps/TrapStanding.tsx';
import { trapName, trapSummary } from '../../features/traps/trap-rows.ts';
import { showScreen } from '../../state/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { Address } from '../../ui/UrlLink.tsx';
import { showCost } from './CostsPanel.tsx';
import type { Concern } from './concerns.ts';
import { t } from './text.ts';

export function ConcernItem({ concern: { trap, cost } }: { concern: Concern }): ReactElement {
  if (!trap) return <SwellingItem cost={cost} />;
  // The two are polled apart, and "Held" must not stand beside a queue that the cost table still shows.
  return <TrapItem trap={{ ...trap, queued: Math.max(trap.queued ?? 0, cost?.queued ?? 0) }} />;
}

function TrapItem({ trap }: { trap: TrapRow }): ReactElement {
  return (
    <li className="issue-trap">
      <TriangleAlert color="var(--held)" />
      <Button variant="link" title={t('evidence')} onClick={() => showScreen('traps', { trap: trap.id })}>
        <strong>{trapName(trap)}</strong>
      </Button>
      <div className="row">
        {trap.parameter && <IgnoreButton rule={trap.parameter.rule} compact />}
        <TrapActions trap={trap} />
      </div>
      <p className="note clip" title={trapSummary(trap)}>
        <Address url={trap.pattern} />
      </p>
      <p className="note row issue-figures">
        <TrapStanding trap={trap} />
        <span className="clip">{trapFigures(trap)}</span>
      </p>
    </li>
  );
}

function SwellingItem({ cost }: { cost: CostRow }): ReactElement {
  const { rule, requests, wasted, queued } = cost;
  const held = useHolds().has(rule);
  return (
    <li className="issue-trap">
      <TrendingUp color="var(--held)" />
      <Button variant="link" onClick={() => showCost(cost)}>
        <strong>{t('swelling')}</strong>
      </Button>
      <div className="row">
        <HoldButton rule={rule} held={held} />
        <BlockButton rule={rule} />
      </div>
      <p className="note clip">
        <Address url={rule} />
      </p>
      <p className="note clip issue-figures">{t('swellingFigures', { wasted, requests, queued })}</p>
    </li>
  );
}
