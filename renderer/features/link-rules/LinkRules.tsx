import { Pencil, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { announce } from '../rules/actions.ts';
import { LinkRuleDialog } from './LinkRuleDialog.tsx';
import { partsOf } from './rule-parts.ts';
import { t } from './text.ts';
import './link-rules.css';

async function removeRule(crawl: string, rule: string): Promise<void> {
  const { action } = await api.editLinkRule({ crawl, remove: rule });
  announce(crawl, action, t('removed'));
}

function RuleItem({ rule, source }: { rule: string; source: 'written' | 'learnt' }): ReactElement {
  const crawl = useCrawlId();
  const { pages, call, address } = partsOf(decodeAndSanitize(rule));
  const edit = (): void => showDialog(<LinkRuleDialog crawl={crawl} rule={rule} />);
  const remove = (): void => runAction(() => removeRule(crawl, rule));
  return (
    <li>
      <div className="link-rule-head">
        <span className="tag">{t(source)}</span>
        <span className="note grow">{pages}</span>
        <Button variant="quiet" icon={Pencil} label={t('edit', { call })} onClick={edit} />
        <Button variant="quiet" icon={X} label={t('remove', { call })} onClick={remove} />
      </div>
      <code>{call}</code>
      {address === 'nothing' ? (
        <p className="note">{t('nowhere')}</p>
      ) : (
        <code className="link-rule-address">→ {address}</code>
      )}
    </li>
  );
}

/** The operator's rules, then the learnt ones, those that lead nowhere last. */
export function LinkRules({ root }: { root: string | undefined }): ReactElement {
  const crawl = useCrawlId();
  const { written = [], learnt = [] } = useCommand('listLinkRules', { crawl }, { pollMs: 5000 }).data ?? {};
  const isIdle = (rule: string): number => Number(rule.endsWith('-> nothing'));
  const shown = [...new Set(learnt.map(({ rule }) => rule))].toSorted((one, other) => isIdle(one) - isIdle(other));
  const write = (): void => showDialog(<LinkRuleDialog crawl={crawl} host={URL.parse(root ?? '')?.hostname} />);
  return (
    <Panel title={t('title')} className="link-rules" tools={<Button onClick={write}>{t('write')}</Button>}>
      <div className="panel-body">
        {written.length + shown.length === 0 ? (
          <p className="note">{t('none')}</p>
        ) : (
          <ul>
            {written.map((rule) => (
              <RuleItem key={rule} rule={rule} source="written" />
            ))}
            {shown.map((rule) => (
              <RuleItem key={`learnt ${rule}`} rule={rule} source="learnt" />
            ))}
          </ul>
        )}
      </div>
    </Panel>
  );
}
