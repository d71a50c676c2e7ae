import { say, type Language, type Phrase } from '../../shared/codes/phrases.ts';
import { countOf, sectionsOf, Severity, type Finding, type Section } from '../../shared/report.ts';
import { findingKinds } from '../../shared/text/finding-kinds.ts';
import {
  describeCoverage,
  describeFinding,
  describeTotals,
  reportPhrases,
  severityTitles,
  standingTitles,
} from '../../shared/text/report.ts';
import { VERSION } from '../../shared/version.ts';
import { buildReport, type ReportLimits } from '../report/audit/report.ts';
import type { ReportSource } from '../report/source.ts';
import { startOfFile, text } from './html-file.ts';

/** A page must stay light enough to open. The findings table has the rest. */
const REPORT_PAGE_LIMITS: ReportLimits = { limit: 2000, relatedLimit: 20 };

const STYLE = `
  :root { color-scheme: light dark; --line: #8884; --quiet: light-dark(#555, #aaa); }
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
  h1 { margin-bottom: 0; } h2 { margin-top: 2.5rem; } h3 { margin: 2rem 0 0; }
  mark { background: #f5a62344; color: inherit; border-radius: 4px; padding: 0 .4em; font-size: .85em; }
  nav .error b { color: light-dark(#b3261e, #f2998f); } nav .warning b { color: light-dark(#8a5a00, #f0c060); }
  a { color: light-dark(#1a56c4, #8ab4f8); text-decoration: none; } a:hover { text-decoration: underline; }
  nav { display: grid; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr)); gap: .5rem; }
  nav a { border: 1px solid var(--line); border-radius: 6px; padding: .5rem .75rem; color: inherit; }
  nav b { display: block; font-size: 1.4rem; } small, q { color: var(--quiet); }
  article { border-top: 1px solid var(--line); padding: .5rem 0; break-inside: avoid; }
  article p, article ul { margin: 0; }`;

/** A mistyped link is listed as it was written, and may have any scheme. */
const link = (url: string): string =>
  /^https?:\/\//.test(url) ? `<a href="${text(url)}">${text(url)}</a>` : `<a>${text(url)}</a>`;

function moreThan(shown: number, total: number, language: Language): string {
  return total > shown ? `<p><small>${say(reportPhrases.more, { more: total - shown }, language)}</small></p>` : '';
}

function listHtml(title: Phrase | undefined, urls: Finding['related'], total: number, language: Language): string {
  const items = urls.map((other) => `<li>${link(other.url)}${other.text && ` <q>${text(other.text)}</q>`}</li>`);
  const list = items.length > 0 ? `<small>${title?.[language] ?? ''}</small><ul>${items.join('')}</ul>` : '';
  return list + moreThan(urls.length, total, language);
}

function findingHtml(finding: Finding, language: Language): string {
  const { kind, url, related, relatedTotal, foundOn = [], foundOnTotal = 0, standing } = finding;
  const mark = standing === 'new' ? ` <mark>${standingTitles.new[language]}</mark>` : '';
  const lists =
    listHtml(findingKinds[kind].relation, related, relatedTotal, language) +
    listHtml(reportPhrases.foundOn, foundOn, foundOnTotal, language);
  return `<article><p>${link(url)}${mark}</p><p>${text(describeFinding(finding, language))}</p>${lists}</article>\n`;
}

function tileHtml({ kind, total, severity }: Section, language: Language): string {
  return `<a href="#${kind}" class="${severity}"><b>${total.toLocaleString(language)}</b>${findingKinds[kind].title[language]}</a>`;
}

function* sectionHtml(section: Section, standing: 'open' | 'mended', language: Language): Generator<string> {
  const { kind, findings } = section;
  const { title, advice } = findingKinds[kind];
  const total = countOf(section, standing);
  yield `<section id="${standing === 'open' ? '' : 'mended-'}${kind}"><h3>${title[language]} (${total.toLocaleString(language)})</h3>\n`;
  if (standing === 'open') yield `<p><small>${text(advice[language])}</small></p>`;
  for (const finding of findings) yield findingHtml(finding, language);
  yield `${moreThan(findings.length, total, language)}</section>\n`;
}

/** The report as one HTML file, which runs nothing and requests nothing. */
export async function* reportPage(source: ReportSource, { language }: { language: Language }): AsyncGenerator<string> {
  const report = await buildReport(source, REPORT_PAGE_LIMITS);
  const ranked = (sections: Section[]): Section[] => Severity.options.flatMap((one) => sectionsOf(sections, one));
  const found = ranked(report.sections).filter(({ total }) => total > 0);
  const title = say(reportPhrases.title, { name: source.policy.config.name }, language);
  yield `${startOfFile(title, STYLE, language)}
<small>Crawldeck ${VERSION}, ${new Date().toLocaleString(language, { dateStyle: 'long', timeStyle: 'long' })}</small>
<p><b>${text(describeTotals(report, language))}</b></p>
<p>${text(describeCoverage(report.coverage, language))}</p>
<nav>${found.map((section) => tileHtml(section, language)).join('')}</nav>\n`;
  for (const severity of Severity.options) {
    const sections = sectionsOf(found, severity);
    if (sections.length > 0) yield `<h2>${severityTitles[severity][language]}</h2>\n`;
    for (const section of sections) yield* sectionHtml(section, 'open', language);
  }
  const { sections } = await buildReport(source, { ...REPORT_PAGE_LIMITS, show: 'mended' });
  const mended = ranked(sections).filter((section) => section.mended > 0);
  if (mended.length > 0) yield `<h2>${standingTitles.mended[language]}</h2>\n`;
  for (const section of mended) yield* sectionHtml(section, 'mended', language);
  const passed = ranked(report.sections).filter(({ total, dismissed }) => total + dismissed === 0);
  const names = passed.map(({ kind }) => `<span id="${kind}">${findingKinds[kind].title[language]}</span>`);
  if (names.length > 0) yield `<h2>${reportPhrases.passed[language]}</h2><p><small>${names.join(' · ')}</small></p>\n`;
  yield '</html>\n';
}
