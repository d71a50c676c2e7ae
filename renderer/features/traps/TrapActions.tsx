import { Check, ListChecks, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TrapRow } from '../../../shared/rules.ts';
import { useCrawlId } from '../../state/library.ts';
import { showScreen } from '../../state/navigation.ts';
import { runAction } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { BlockButton } from '../rules/BlockDialog.tsx';
import { allow, removeRule, unallow } from '../rules/actions.ts';
import { t } from '../rules/text.ts';
import { trapName } from './trap-rows.ts';

/** Block and Allow, or Undo once one of them was chosen. A rule that covers more than the trap is only pointed to. */
export function TrapActions({ trap }: { trap: TrapRow }): ReactElement {
  const crawl = useCrawlId();
  const { ruling } = trap;
  if (ruling && !ruling.own) {
    return (
      <Button icon={ListChecks} title={decodeAndSanitize(ruling.rule)} onClick={() => showScreen('blacklist')}>
        {t('seeRule')}
      </Button>
    );
  }
  if (ruling) {
    const { action, rule } = ruling;
    const undo = (): Promise<void> =>
      action === 'blocked' ? removeRule(crawl, { rule, reach: 'crawl' }) : unallow(crawl, rule);
    return (
      <Button icon={Undo2} onClick={() => runAction(undo)}>
        {common('undo')}
      </Button>
    );
  }
  return (
    <>
      <BlockButton rule={trap.suggestedRule} note={trapName(trap)} />
      <Button icon={Check} onClick={() => runAction(() => allow(crawl, trap.pattern))}>
        {common('allow')}
      </Button>
    </>
  );
}
