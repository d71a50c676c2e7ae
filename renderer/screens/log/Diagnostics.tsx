import type { ReactElement } from 'react';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatBytes, formatCount, formatDecimal, NONE } from '../../text/format.ts';
import { Panel } from '../../ui/Panel.tsx';
import { Loaded } from '../../ui/notices.tsx';
import { t } from './text.ts';

export function Diagnostics(): ReactElement {
  const diagnostics = useCommand('diagnostics', { crawl: useCrawlId() }, { pollMs: 2000 });
  const linksBack = useStatus((status) => status.linksBack) ?? 0;
  return (
    <Panel title={t('diagnostics')} className="diagnostics">
      <Loaded query={diagnostics}>
        {({ memoryBytes, folderBytes, freeDiskBytes, engine }) => {
          const figures = [
            ['memory', formatBytes(memoryBytes)],
            ['folder', formatBytes(folderBytes)],
            ['freeDisk', freeDiskBytes === null ? null : formatBytes(freeDiskBytes)],
            ['linksBack', formatCount(linksBack)],
            ['bloomFill', engine && `${formatDecimal(engine.bloomFill * 100)}%`],
            ['activeHosts', engine && formatCount(engine.activeHosts)],
            ['inFlight', engine && formatCount(engine.inFlight)],
            ['toRead', engine && formatBytes(engine.bytesToRead)],
            ['toCommit', engine && formatCount(engine.pagesToSettle)],
          ] as const;
          return (
            <dl>
              {figures.map(([name, value]) => (
                <div key={name}>
                  <dt className="note">{t(name)}</dt>
                  <dd>{value ?? NONE}</dd>
                </div>
              ))}
            </dl>
          );
        }}
      </Loaded>
    </Panel>
  );
}
