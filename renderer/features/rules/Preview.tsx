import type { ReactElement } from 'react';
import type { RuleEffect, RulePreview } from '../../../shared/rules.ts';
import { common } from '../../text/common.ts';
import { Address } from '../../ui/UrlLink.tsx';
import { StateIcon } from '../../ui/states.tsx';
import { t } from './text.ts';
import './rules.css';

const MAX_SHOWN_EXAMPLES = 5;

/** The URLs that a rule matches. The height is fixed, so that the buttons below do not move during typing. */
export function Preview({ effect }: { effect: RulePreview | undefined }): ReactElement {
  const { total = 0, queued = 0, indexed = 0, held = 0, blocked = 0, examples = [], complete = true } = effect ?? {};
  const none = complete ? t(effect ? 'matchesNothing' : 'previewHint') : common('stillLooking');
  const others = total - queued - indexed - held - blocked;
  return (
    <div className="preview">
      <p role="status" className={total > 0 ? undefined : 'muted'}>
        {total > 0 && <strong>{t(complete ? 'matches' : 'matchesSoFar', { count: total })}: </strong>}
        {total > 0 ? t('matchesByState', { queued, indexed, held }) : none}
        {blocked > 0 && t('matchesBlocked', { count: blocked })}
        {others > 0 && t('matchesOthers', { count: others })}
      </p>
      <Examples examples={examples} />
    </div>
  );
}

export function Examples({ examples }: Pick<RuleEffect, 'examples'>): ReactElement {
  return (
    <ul className="lines">
      {examples.slice(0, MAX_SHOWN_EXAMPLES).map(({ url, state }) => (
        <li key={url}>
          <StateIcon state={state} named />
          <span className="clip">
            <Address url={url} />
          </span>
        </li>
      ))}
    </ul>
  );
}
