import { CirclePause, CirclePlay } from 'lucide-react';
import type { ReactElement } from 'react';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { defineText } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { hold, release } from './actions.ts';

const t = defineText('hold-button', {
  hold: { en: 'Hold {{what}}', ko: '{{what}} 보류' },
  release: { en: 'Release {{what}}', ko: '{{what}} 보류 해제' },
});

/** The rules that the operator has put on hold. */
export function useHolds(): Set<string> {
  const held = useCommand('listRules', { crawl: useCrawlId() }).data?.held ?? [];
  return new Set(held.map(({ rule }) => rule));
}

/** An icon for a table row: holds the rule, or releases it if it is `held`. */
export function HoldButton({ rule, what = rule, held }: { rule: string; what?: string; held: boolean }): ReactElement {
  const crawl = useCrawlId();
  return (
    <Button
      variant="quiet"
      icon={held ? CirclePlay : CirclePause}
      label={t(held ? 'release' : 'hold', { what })}
      onClick={() => runAction(() => (held ? release(crawl, rule) : hold(crawl, rule)))}
    />
  );
}
