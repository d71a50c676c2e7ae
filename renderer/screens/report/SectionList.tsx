import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import {
  countOf,
  sectionsOf,
  Severity,
  type FindingKind,
  type FindingStanding,
  type Section,
} from '../../../shared/report.ts';
import { findingKinds } from '../../../shared/text/finding-kinds.ts';
import { severityTitles } from '../../../shared/text/report.ts';
import { formatCount } from '../../text/format.ts';
import { language } from '../../text/translate.ts';
import { t } from './text.ts';

const TONES: Record<Severity, string> = { error: 'tag bad', warning: 'tag warning', note: 'tag' };

interface Props {
  sections: Section[];
  show: FindingStanding;
  current: FindingKind | undefined;
  onChoose: (kind: FindingKind) => void;
}

/** Only the kinds that have findings stand out. The rest are folded away, to show what was looked for. */
export function SectionList({ sections, show, current, onChoose }: Props): ReactElement {
  const found = sections.filter((section) => countOf(section, show) > 0);
  const passed = sections.filter(({ total, dismissed }) => total + dismissed === 0);
  const row = (section: Section): ReactElement => {
    const { kind, severity } = section;
    const count = countOf(section, show);
    const tone = show === 'mended' ? 'tag good' : show === 'dismissed' ? 'tag' : TONES[severity];
    return (
      <li key={kind}>
        <button type="button" aria-current={kind === current} onClick={() => onChoose(kind)}>
          <span className="grow">{findingKinds[kind].title[language()]}</span>
          {show === 'open' && section.new > 0 && (
            <span className="report-new" title={t('newCount', { count: section.new })}>
              +{formatCount(section.new)}
            </span>
          )}
          {count > 0 ? <span className={tone}>{formatCount(count)}</span> : <Check className="muted" />}
        </button>
      </li>
    );
  };
  return (
    <nav className="panel report-sections" aria-label={t('sections')}>
      {Severity.options.map((severity) => {
        const listed = sectionsOf(found, severity);
        const title = severityTitles[severity][language()];
        return (
          listed.length > 0 && (
            <div key={severity}>
              <p className="report-severity">{title}</p>
              <ul aria-label={title}>{listed.map(row)}</ul>
            </div>
          )
        );
      })}
      {show === 'open' && passed.length > 0 && (
        <details open={found.length === 0}>
          <summary className="report-severity">{t('passed', { count: passed.length })}</summary>
          <ul>{Severity.options.flatMap((severity) => sectionsOf(passed, severity)).map(row)}</ul>
        </details>
      )}
    </nav>
  );
}
