import type { ReactElement } from 'react';
import type { RuleEffect } from '../../../shared/rules.ts';
import { common } from '../../text/common.ts';
import { StateIcon } from '../../ui/states.tsx';
import { Address } from '../../ui/UrlLink.tsx';
import { t } from './text.ts';
import './rules.css';

const EXAMPLES_SHOWN = 5;

/** What a rule would take. It keeps its height, so that the buttons below do not move as one types. */
export function Preview({ effect }: { effect: RuleEffect | undefined }): ReactElement {
  const { total = 0, queued = 0, indexed = 0, held = 0, examples = [], complete = true } = effect ?? {};
  const none = complete ? t(effect ? 'takesNothing' : 'previewHint') : common('stillLooking');
  const others = total - queued - indexed - held;
  return (
    <div className="preview">
      <p role="status" className={total > 0 ? undefined : 'muted'}>
        {total > 0 && <strong>{t(complete ? 'takes' : 'takesSoFar', { count: total })}: </strong>}
        {total > 0 ? t('takesParts', { queued, indexed, held }) : none}
        {others > 0 && t('takesOthers', { count: others })}
      </p>
      <ul className="lines">
        {examples.slice(0, EXAMPLES_SHOWN).map(({ url, state }) => (
          <li key={url}>
            <StateIcon state={state} named />
            <span className="clip">
              <Address url={url} />
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
