import { ArrowUpToLine } from 'lucide-react';
import type { ReactElement } from 'react';
import { BlockButton } from '../../features/rules/BlockDialog.tsx';
import { HoldButton } from '../../features/rules/HoldButton.tsx';
import { moveToFront } from '../../features/rules/actions.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { t } from './text.ts';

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
      {(queued || held) && <HoldButton {...{ rule, what, held }} />}
      <BlockButton rule={rule} url={url} compact />
    </>
  );
}
