import { EyeOff, Undo2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Phrase } from '../../../shared/codes/phrases.ts';
import type { Finding } from '../../../shared/report.ts';
import { findingKinds } from '../../../shared/text/finding-kinds.ts';
import { describeFinding, reportPhrases, standingTitles } from '../../../shared/text/report.ts';
import { useCrawlId } from '../../state/library.ts';
import { decodeAndSanitize, sanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { RuleText, UrlLink } from '../../ui/UrlLink.tsx';
import { dismiss, restore } from './dismissals.ts';
import { t } from './text.ts';

const MAX_COLLAPSED_URLS = 3;

/** `isKindDismissed`: it cannot be brought back by itself. */
export function FindingItem({
  finding,
  isKindDismissed,
}: {
  finding: Finding;
  isKindDismissed: boolean;
}): ReactElement {
  const crawl = useCrawlId();
  const { kind, url, related, relatedTotal, foundOn = [], foundOnTotal = 0, standing } = finding;
  return (
    <li className="finding">
      <div className="finding-head">
        <div className="finding-url">{kind === 'mistyped-links' ? <RuleText rule={url} /> : <UrlLink url={url} />}</div>
        {standing === 'new' && <span className="tag new">{standingTitles.new[language()]}</span>}
        {standing === 'mended' && <span className="tag good">{standingTitles.mended[language()]}</span>}
        {(standing === 'open' || standing === 'new') && (
          <Button variant="quiet" icon={EyeOff} label={t('dismiss')} onClick={() => dismiss(crawl, { kind, url })} />
        )}
        {standing === 'dismissed' && !isKindDismissed && (
          <Button variant="quiet" icon={Undo2} onClick={() => restore(crawl, { kind, url })}>
            {t('restore')}
          </Button>
        )}
      </div>
      <p className={standing === 'mended' ? 'muted' : undefined}>
        {decodeAndSanitize(describeFinding(finding, language()))}
      </p>
      <div className="finding-related">
        <RelatedUrls title={findingKinds[kind].relation} urls={related} total={relatedTotal} />
        <RelatedUrls title={reportPhrases.foundOn} urls={foundOn} total={foundOnTotal} />
      </div>
    </li>
  );
}

function RelatedUrls({
  title,
  urls,
  total,
}: {
  title?: Phrase;
  urls: Finding['related'];
  total: number;
}): ReactElement | null {
  const [open, setOpen] = useState(false);
  const shown = open ? urls : urls.slice(0, MAX_COLLAPSED_URLS);
  if (shown.length === 0) return null;
  return (
    <>
      <span className="muted">{title?.[language()]}</span>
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
        {shown.length < total && (
          <li className="muted">
            {shown.length < urls.length ? (
              <Button variant="link" onClick={() => setOpen(true)}>
                {t('showAll', { count: urls.length - shown.length })}
              </Button>
            ) : (
              t('inExport', { count: total - shown.length })
            )}
          </li>
        )}
      </ul>
    </>
  );
}
