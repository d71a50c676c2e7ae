import { useState, type ReactElement } from 'react';
import type { Finding } from '../../../shared/report.ts';
import { describeFinding, relationTitles } from '../../../shared/text/report.ts';
import { readable, visible } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { UrlLink } from '../../ui/UrlLink.tsx';
import { t } from './text.ts';

const RELATED_AT_FIRST = 3;

export function FindingItem({ finding }: { finding: Finding }): ReactElement {
  const { kind, url, related, relatedTotal } = finding;
  const [open, setOpen] = useState(false);
  const shown = open ? related : related.slice(0, RELATED_AT_FIRST);
  return (
    <li className="finding">
      <div className="finding-url">
        <UrlLink url={url} />
      </div>
      <p>{readable(describeFinding(finding, language()))}</p>
      {shown.length > 0 && (
        <div className="finding-related">
          <span className="muted">{relationTitles[kind]?.[language()]}</span>
          <ul className="lines">
            {shown.map((other, index) => (
              <li key={index}>
                <UrlLink url={other.url} />
                {other.text && (
                  <q className="clip muted" title={visible(other.text)}>
                    <bdi>{visible(other.text)}</bdi>
                  </q>
                )}
              </li>
            ))}
            {shown.length < relatedTotal && (
              <li className="muted">
                {shown.length < related.length ? (
                  <Button look="link" onClick={() => setOpen(true)}>
                    {t('showAll', { count: related.length - shown.length })}
                  </Button>
                ) : (
                  t('inExport', { count: relatedTotal - shown.length })
                )}
              </li>
            )}
          </ul>
        </div>
      )}
    </li>
  );
}
