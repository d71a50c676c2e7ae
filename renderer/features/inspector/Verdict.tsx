import { Clipboard, ExternalLink, FileText } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { isUnreadReason } from '../../../shared/codes/reasons.ts';
import type { Output } from '../../../shared/commands.ts';
import { urlNotes } from '../../../shared/text/url-notes.ts';
import type { Why } from '../../../shared/urls.ts';
import { openOutside } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction, showToast } from '../../state/toasts.ts';
import { changeName, common } from '../../text/common.ts';
import { formatCount, formatDateTime } from '../../text/format.ts';
import { decodeAndSanitize, sanitize } from '../../text/sanitize.ts';
import { reasonText } from '../../text/sentences.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { Facts } from '../../ui/Panel.tsx';
import { RuleText, UrlLink } from '../../ui/UrlLink.tsx';
import { StateLabel } from '../../ui/states.tsx';
import { BlockButton } from '../rules/BlockDialog.tsx';
import { EraseButton } from '../rules/EraseButton.tsx';
import { CachedCopyDialog } from './CachedCopyDialog.tsx';
import { CopyMarkdownButton } from './CopyMarkdownButton.tsx';
import { FileLine, SaveFileButton } from './FileParts.tsx';
import { Remedies } from './Remedies.tsx';
import { BrowseButton } from '../replay/BrowseButton.tsx';
import { t } from './text.ts';

/** A URL's state, the reason for it, and the actions that apply to it. */
export function Verdict({ details }: { details: Output<'inspect'> }): ReactElement {
  const { why, remedies, fetches, file, saveAs } = details;
  const hasNoText = isUnreadReason(why.reason) || why.reason === 'saved';
  const hasCopy = !hasNoText && fetches.some(({ hasBody }) => hasBody);
  const crawl = useCrawlId();
  const { url, seen, state, title, evidence } = why;
  const other = evidence?.of ?? evidence?.to;
  const copyUrl = (): Promise<void> => navigator.clipboard.writeText(url).then(() => showToast({ text: t('copied') }));
  return (
    <>
      {title && (
        <h3 className="page-title">
          <bdi>{sanitize(title)}</bdi>
        </h3>
      )}
      {file && <FileLine file={file} />}
      <div className="verdict">
        <strong>{seen ? <StateLabel state={state} /> : t('notSeen')}</strong>
        {!seen && why.reason !== 'not-seen' && (
          <p className="row">
            {t('wouldBe')} <StateLabel state={state} />
          </p>
        )}
        {why.reason && <p>{reasonText(why)}</p>}
        {urlNotes(why, language()).map((sentence) => (
          <p key={sentence}>{decodeAndSanitize(sentence)}</p>
        ))}
        {typeof other === 'string' && /^https?:/.test(other) && <UrlLink url={other} />}
      </div>
      <Remedies why={why} remedies={remedies} />
      <div className="row wrap">
        {state !== 'blocked' && <BlockButton url={url} />}
        {state !== 'blocked' && fetches.some(({ hasBody }) => hasBody) && <BrowseButton url={url} />}
        {hasCopy && (
          <Button icon={FileText} onClick={() => showDialog(<CachedCopyDialog crawl={crawl} url={url} />)}>
            {common('cachedCopy')}
          </Button>
        )}
        {hasCopy && state !== 'blocked' && <CopyMarkdownButton crawl={crawl} url={url} />}
        <SaveFileButton url={url} name={saveAs} />
        {seen && <EraseButton what={url} rule={`exact:${url}`} />}
        <span className="grow" />
        <Button icon={Clipboard} label={t('copy')} onClick={() => runAction(copyUrl)} />
        <Button icon={ExternalLink} label={common('openOutside')} onClick={() => openOutside(url)} />
      </div>
      <Facts facts={factsOf(why)} />
    </>
  );
}

function factsOf({ status, depth, pattern, fetchedAt, change }: Why): [string, ReactNode][] {
  const facts: [string, ReactNode][] = [
    [common('status'), status],
    [common('depth'), depth === null ? null : formatCount(depth)],
    [common('pattern'), pattern && <RuleText rule={pattern} />],
    [t('fetchedAt'), fetchedAt && formatDateTime(fetchedAt)],
    [t('lastRecrawl'), change && changeName(change)],
  ];
  return facts.filter(([, value]) => value);
}
