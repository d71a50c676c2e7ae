import { useState, type ReactElement } from 'react';
import { isStoreAddress } from '../../../shared/cluster.ts';
import { api } from '../../api/client.ts';
import { FormDialog } from '../../ui/Modal.tsx';
import { TextField } from '../../ui/fields.tsx';
import { showCrawlWhenReady } from '../crawls/actions.tsx';
import { t } from './text.ts';

const EXAMPLE_ADDRESS = 'postgres://crawler@db.example.org/crawls';

function withPassword(address: string, password: string): string {
  if (password === '') return address;
  return `${address}${address.includes('?') ? '&' : '?'}password=${encodeURIComponent(password)}`;
}

export function ConnectDialog({ initial = '' }: { initial?: string }): ReactElement {
  const [typed, setTyped] = useState(initial);
  const [password, setPassword] = useState('');
  const address = typed.trim();
  const ready = isStoreAddress(address);
  const invalid = !ready && !['postgres://', 'postgresql://'].some((scheme) => scheme.startsWith(address));
  const connect = (): Promise<void> => showCrawlWhenReady(api.openCrawl({ folder: withPassword(address, password) }));
  return (
    <FormDialog title={t('connectTitle')} action={t('connect')} ready={ready} onSubmit={connect}>
      <TextField
        label={t('address')}
        hint={t('addressHint')}
        error={invalid ? t('badAddress') : undefined}
        placeholder={EXAMPLE_ADDRESS}
        value={typed}
        onChange={setTyped}
      />
      <TextField
        label={t('password')}
        hint={t('passwordHint')}
        type="password"
        value={password}
        onChange={setPassword}
      />
    </FormDialog>
  );
}
