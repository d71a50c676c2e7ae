import { ArrowUpToLine, CirclePause, CirclePlay } from 'lucide-react';
import type { ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { BlockButton } from '../../features/rules/BlockDialog.tsx';
import { hold, moveToFront } from '../../features/rules/actions.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { Button } from '../../ui/Button.tsx';
import { t } from './text.ts';

/** The rules that the operator has put on hold. */
export function useHolds(): Set<string> {
  const held = useCommand('listRules', { crawl: useCrawlId() }).data?.held ?? [];
  return new Set(held.map(({ rule }) => rule));
}

interface Props {
  rule: string;
  /** Set if the row is a single URL. */
  url?: string;
  held: boolean;
  queued: boolean;
}

/** The buttons of a frontier row: move to the front, hold or release, and block. */
export function RowActions({ rule, url, held, queued }: Props): ReactElement {
  const crawl = useCrawlId();
  const what = url ?? rule;
  return (
    <>
      {queued && (
        <Button
          variant="quiet"
          icon={ArrowUpToLine}
          label={t('toFront', { what })}
          onClick={() => runAction(() => moveToFront(crawl, rule))}
        />
      )}
      {(queued || held) && (
        <Button
          variant="quiet"
          icon={held ? CirclePlay : CirclePause}
          label={t(held ? 'release' : 'hold', { what })}
          onClick={() => runAction(() => (held ? api.unhold({ crawl, rule }) : hold(crawl, rule)))}
        />
      )}
      <BlockButton rule={rule} url={url} compact />
    </>
  );
}
