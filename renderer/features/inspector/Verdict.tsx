import { Check, Clipboard, ExternalLink, FileText, Plus, RotateCcw, Undo2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { urlNotes } from '../../../shared/text/url-notes.ts';
import type { Why } from '../../../shared/urls.ts';
import { api, openOutside } from '../../api/client.ts';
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
import { retryFailed } from '../crawls/actions.tsx';
import { BlockButton } from '../rules/BlockDialog.tsx';
import { EraseButton } from '../rules/EraseButton.tsx';
import { allow, unblock } from '../rules/actions.ts';
import { CachedCopyDialog } from './CachedCopyDialog.tsx';
import { t } from './text.ts';

/** A URL's state, the reason for it, and the actions that apply to it. */
export function Verdict({ why, hasCopy }: { why: Why; hasCopy: boolean }): ReactElement {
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
      <div className="row wrap">
        <SuggestedAction why={{ ...why, ...why.revisit }} />
        {state !== 'blocked' && <BlockButton url={url} />}
        {hasCopy && (
          <Button icon={FileText} onClick={() => showDialog(<CachedCopyDialog crawl={crawl} url={url} />)}>
            {common('cachedCopy')}
          </Button>
        )}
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

/** The one action that would get a missing page crawled, if there is one. */
function SuggestedAction({ why: { url, state, reason, evidence, pattern } }: { why: Why }): ReactNode {
  const crawl = useCrawlId();
  const rule = typeof evidence?.rule === 'string' ? evidence.rule : undefined;
  const offer = (icon: typeof Check, label: string, act: () => Promise<unknown>): ReactElement => (
    <Button variant="primary" icon={icon} onClick={() => runAction(act)}>
      {label}
    </Button>
  );
  if (state === 'blocked' && rule) return offer(Undo2, t('unblock'), () => unblock(crawl, rule));
  if (reason === 'held-by-operator' && rule) return offer(Undo2, t('release'), () => api.unhold({ crawl, rule }));
  if (state === 'held') {
    return offer(Check, common('allow'), () =>
      allow(crawl, typeof evidence?.pattern === 'string' ? evidence.pattern : pattern),
    );
  }
  if (reason === 'nofollow') return offer(Check, common('allow'), () => allow(crawl, `exact:${url}`));
  if (state === 'failed') return offer(RotateCcw, common('tryAgain'), async () => retryFailed(crawl, `exact:${url}`));
  if (reason === 'out-of-scope' || reason === 'not-seen') {
    return offer(Plus, t('crawlIt'), () => api.changeSetup({ crawl, addRoots: [url] }));
  }
  return null;
}
