import { useState, type ReactElement } from 'react';
import { isStoreAddress } from '../../../shared/cluster.ts';
import { api } from '../../api/client.ts';
import { enter } from '../crawls/actions.tsx';
import { TextField } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { t } from './text.ts';

const EXAMPLE = 'postgres://crawler@db.example.org/crawls';

function withPassword(address: string, password: string): string {
  if (password === '') return address;
  return `${address}${address.includes('?') ? '&' : '?'}password=${encodeURIComponent(password)}`;
}

export function ConnectDialog({ initial = '' }: { initial?: string }): ReactElement {
  const [typed, setTyped] = useState(initial);
  const [password, setPassword] = useState('');
  const address = typed.trim();
  const ready = isStoreAddress(address);
  const mistaken = !ready && !['postgres://', 'postgresql://'].some((scheme) => scheme.startsWith(address));
  const connect = (): Promise<void> => enter(api.openCrawl({ folder: withPassword(address, password) }));
  return (
    <FormDialog title={t('connectTitle')} action={t('connect')} ready={ready} onSubmit={connect}>
      <TextField
        label={t('address')}
        hint={t('addressHint')}
        error={mistaken ? t('badAddress') : undefined}
        placeholder={EXAMPLE}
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
