import { Download, Paperclip } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { FileInfo } from '../../../shared/files.ts';
import { useCrawlId } from '../../state/library.ts';
import { inspect } from '../../state/navigation.ts';
import { runAction } from '../../state/toasts.ts';
import { formatBytes } from '../../text/format.ts';
import { decodeAndSanitize, sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { exportToFile } from '../export/actions.ts';
import { t } from './text.ts';
import './file-parts.css';

/** A file's name, format and size, and the page that attached it. */
export function FileLine({ file: { name, type, bytes, attachedTo } }: { file: FileInfo }): ReactElement {
  const crawl = useCrawlId();
  const facts = [type?.toUpperCase(), bytes !== null && formatBytes(bytes)].filter(Boolean);
  return (
    <p className="file-line">
      <Paperclip size={13} aria-hidden />
      <bdi className="clip" title={sanitize(name)}>
        {sanitize(name)}
      </bdi>
      <span className="muted">{facts.join(' · ')}</span>
      {attachedTo && (
        <span className="file-source">
          <span className="muted">{t('attachedTo')}</span>
          <Button variant="link" className="accent" onClick={() => inspect(crawl, attachedTo.url)}>
            <bdi className="clip">{sanitize(attachedTo.title) || decodeAndSanitize(attachedTo.url)}</bdi>
          </Button>
        </span>
      )}
    </p>
  );
}

interface SaveProps {
  url: string;
  /** What the dialog offers. Null where nothing is stored. */
  name: string | null;
  /** An earlier version. */
  fetch?: number;
  variant?: 'link';
}

export function SaveFileButton({ url, name, fetch, variant }: SaveProps): ReactNode {
  const crawl = useCrawlId();
  if (name === null) return null;
  const save = (): Promise<boolean> => exportToFile({ what: 'file', crawl, url, name, fetch });
  return (
    <Button variant={variant} icon={variant ? undefined : Download} onClick={() => runAction(save)}>
      {t(fetch === undefined ? 'saveFile' : 'saveVersion')}
    </Button>
  );
}
