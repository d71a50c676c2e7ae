import { memo, type ReactElement } from 'react';
import type { RobotsView } from '../../../shared/progress.ts';
import { useCrawlId } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatDateTime, formatMs } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { useLanguage } from '../../text/translate.ts';
import { Loaded } from '../../ui/notices.tsx';
import { excerpt } from './excerpt.ts';
import { t } from './text.ts';

/** With one of these statuses, an empty robots.txt allows everything. */
const ALLOW_ALL_STATUSES = [200, 204, 404, 410];
const MAX_LINE_CHARS = 500;

export const Robots = memo(function Robots({ host }: { host: string }): ReactElement {
  useLanguage();
  const robots = useCommand('hostRobots', { crawl: useCrawlId(), host }, { pollMs: 5000 });
  return (
    <Loaded query={robots}>
      {(files) =>
        files.length === 0 ? (
          <p className="muted">{t('noRobots')}</p>
        ) : (
          files.map((file) => <RobotsFile key={file.origin} file={file} />)
        )
      }
    </Loaded>
  );
});

function RobotsFile({ file }: { file: RobotsView }): ReactElement {
  const { origin, status, text, fetchedAt, expiresAt, ignored, crawlDelayMs, deciding } = file;
  const keptOut = new Map(deciding.map(({ line, urls }) => [line, urls]));
  const { lines, leftOut } = excerpt(text, [...keptOut.keys()]);
  const name = `${origin}/robots.txt`;
  return (
    <section className="stack tight">
      <div className="row wrap">
        <h3>{name}</h3>
        {ignored && <span className="tag warning">{t('ignored')}</span>}
        {crawlDelayMs !== null && <span className="tag">{t('crawlDelay', { delay: formatMs(crawlDelayMs) })}</span>}
      </div>
      <p className="note">
        {t('robotsFacts', { status: String(status), at: formatDateTime(fetchedAt), until: formatDateTime(expiresAt) })}
      </p>
      {!text.trim() && ALLOW_ALL_STATUSES.includes(status) && <p>{t('noRules')}</p>}
      {text.trim() && (
        <ol className="robots mono" aria-label={name}>
          {lines.map(({ number, text: line }) => (
            <li key={number} className={keptOut.has(number) ? 'deciding' : undefined}>
              <span className="line-number">{number}</span>
              <bdi className="grow">{sanitize(line.slice(0, MAX_LINE_CHARS))}</bdi>
              {keptOut.has(number) && (
                <span className="kept-out">{t('keptOut', { count: keptOut.get(number) ?? 0 })}</span>
              )}
            </li>
          ))}
        </ol>
      )}
      {leftOut > 0 && <p className="note">{t('linesLeftOut', { count: leftOut })}</p>}
    </section>
  );
}
