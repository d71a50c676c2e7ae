import { useState, type ReactElement } from 'react';
import type { Finding } from '../../../shared/report.ts';
import { describeFinding, relationTitles } from '../../../shared/text/report.ts';
import { decodeAndSanitize, sanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { UrlLink } from '../../ui/UrlLink.tsx';
import { t } from './text.ts';

const MAX_COLLAPSED_URLS = 3;

export function FindingItem({ finding }: { finding: Finding }): ReactElement {
  const { kind, url, related, relatedTotal } = finding;
  const [open, setOpen] = useState(false);
  const shown = open ? related : related.slice(0, MAX_COLLAPSED_URLS);
  return (
    <li className="finding">
      <div className="finding-url">
        <UrlLink url={url} />
      </div>
      <p>{decodeAndSanitize(describeFinding(finding, language()))}</p>
      {shown.length > 0 && (
        <div className="finding-related">
          <span className="muted">{relationTitles[kind]?.[language()]}</span>
          <ul className="lines">
            {shown.map((other, index) => (
              <li key={index}>
                <UrlLink url={other.url} />
                {other.text && (
                  <q className="clip muted" title={sanitize(other.text)}>
                    <bdi>{sanitize(other.text)}</bdi>
                  </q>
                )}
              </li>
            ))}
            {shown.length < relatedTotal && (
              <li className="muted">
                {shown.length < related.length ? (
                  <Button variant="link" onClick={() => setOpen(true)}>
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
