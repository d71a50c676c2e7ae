import { ClipboardType } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { runAction, showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { t } from './text.ts';

export function CopyMarkdownButton({ crawl, url }: { crawl: string; url: string }): ReactElement {
  // A long PDF takes seconds to read.
  const [busy, setBusy] = useState(false);
  async function copy(): Promise<void> {
    setBusy(true);
    const { markdown } = await api.pageMarkdown({ crawl, url }).finally(() => setBusy(false));
    await navigator.clipboard.writeText(markdown);
    showToast({ text: t('copiedMarkdown') });
  }
  return (
    <Button icon={ClipboardType} aria-busy={busy} onClick={() => busy || runAction(copy)}>
      {t('copyMarkdown')}
    </Button>
  );
}
