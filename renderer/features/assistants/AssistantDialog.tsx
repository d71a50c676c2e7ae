import { Check, Copy } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { assistantConfig } from '../../../shared/assistants.ts';
import { isStoreAddress } from '../../../shared/cluster.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useNavigation } from '../../state/navigation.ts';
import { reportError } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Checkbox, SegmentedControl } from '../../ui/fields.tsx';
import { Loaded, Notice } from '../../ui/notices.tsx';
import { t } from './text.ts';
import './assistants.css';

function AssistantDialog(): ReactElement {
  const crawl = useNavigation((navigation) => navigation.crawl);
  const [reach, setReach] = useState<'one' | 'all'>('all');
  const [allowCrawling, setAllowCrawling] = useState(false);
  const [copied, setCopied] = useState('');
  const only = reach === 'one' && crawl ? crawl : undefined;
  const command = useCommand('mcpCommand', { only, allowCrawling });
  const config = command.data ? assistantConfig(command.data) : '';
  const isCopied = config !== '' && copied === config;
  const copy = (): void => void navigator.clipboard.writeText(config).then(() => setCopied(config), reportError);
  return (
    <Modal title={t('title')} shape="wide" closeOnOutsideClick>
      <div className="modal-body">
        <p>{t('about')}</p>
        {crawl && (
          <div className="row">
            {t('reach')}
            <SegmentedControl
              label={t('reach')}
              value={reach}
              choices={[
                ['all', t('all')],
                ['one', t('one')],
              ]}
              onChange={setReach}
            />
          </div>
        )}
        <Checkbox label={t('allow')} value={allowCrawling} onChange={setAllowCrawling} />
        {allowCrawling && <Notice tone="warning" text={t('allowWarning')} />}
        <p>
          {t('steps')} {only && isStoreAddress(only) && t('password')}
        </p>
        <Loaded query={command}>
          {() => (
            <pre className="assistant-config" role="group" tabIndex={0} aria-label={t('settings')}>
              {config}
            </pre>
          )}
        </Loaded>
      </div>
      <div className="modal-foot">
        <span className="grow" />
        <Button variant="primary" icon={isCopied ? Check : Copy} disabled={!config} onClick={copy}>
          {t(isCopied ? 'copied' : 'copy')}
        </Button>
      </div>
    </Modal>
  );
}

/** A row of the preferences. */
export function AssistantPreference(): ReactElement {
  return (
    <div className="row preference">
      {t('label')}
      <Button onClick={() => showDialog(<AssistantDialog />)}>{t('open')}</Button>
    </div>
  );
}
