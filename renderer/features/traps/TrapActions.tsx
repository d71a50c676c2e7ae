import { Check, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TrapRow } from '../../../shared/rules.ts';
import { api } from '../../api/client.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { BlockButton } from '../rules/BlockDialog.tsx';
import { allow, unblock } from '../rules/actions.ts';
import { trapName } from './trap-rows.ts';

/** Block and Allow, or Undo once one of them was chosen. */
export function TrapActions({ trap }: { trap: TrapRow }): ReactElement {
  const crawl = useCrawlId();
  const { ruling } = trap;
  if (ruling) {
    const { action, rule } = ruling;
    return (
      <Button
        icon={Undo2}
        onClick={() => runAction(() => (action === 'blocked' ? unblock(crawl, rule) : api.unallow({ crawl, rule })))}
      >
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
