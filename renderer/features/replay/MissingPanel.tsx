import type { ReactElement } from 'react';
import type { MissingAnswer } from '../../../shared/replay.ts';
import { describeMissing } from '../../../shared/text/replay.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { t } from './text.ts';

/** What the shown page has asked for in vain, and why. */
export function MissingPanel({ missing }: { page: string; missing: MissingAnswer[] }): ReactElement {
  return (
    <section className="replay-missing" aria-label={t('missingTitle')}>
      <h3>{t('missingTitle')}</h3>
      {missing.length === 0 && <p className="muted">{t('complete')}</p>}
      <ul tabIndex={0}>
        {missing.map((one) => (
          <li key={one.url}>
            <bdi dir="ltr">{decodeAndSanitize(one.url)}</bdi>
            <p className="note">{decodeAndSanitize(describeMissing(one, language()))}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
