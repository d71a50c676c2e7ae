import { say, type Language } from '../../shared/codes/phrases.ts';
import type { Finding, Report } from '../../shared/report.ts';
import {
  describeCoverage,
  describeFinding,
  findingTitles,
  relationTitles,
  reportPhrases,
} from '../../shared/text/report.ts';
import { VERSION } from '../../shared/version.ts';
import { buildReport, type ReportLimits } from '../report/report.ts';
import type { ReportSource } from '../report/source.ts';
import { startOfFile, text } from './html-file.ts';

/** A page must stay light enough to open. The findings table has the rest. */
const REPORT_PAGE_LIMITS: ReportLimits = { limit: 2000, relatedLimit: 20 };

const STYLE = `
  :root { color-scheme: light dark; --line: #8884; --quiet: light-dark(#555, #aaa); }
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
  h1 { margin-bottom: 0; } h2 { margin-top: 2.5rem; font-size: 1.15rem; }
  a { color: light-dark(#1a56c4, #8ab4f8); text-decoration: none; } a:hover { text-decoration: underline; }
  nav { display: grid; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr)); gap: .5rem; }
  nav a { border: 1px solid var(--line); border-radius: 6px; padding: .5rem .75rem; color: inherit; }
  nav b { display: block; font-size: 1.4rem; } nav .none, small, q { color: var(--quiet); }
  article { border-top: 1px solid var(--line); padding: .5rem 0; break-inside: avoid; }
  article p, article ul { margin: 0; }`;

const link = (url: string): string => `<a href="${text(url)}">${text(url)}</a>`;

function moreThan(shown: number, total: number, language: Language): string {
  return total > shown ? `<p><small>${say(reportPhrases.more, { more: total - shown }, language)}</small></p>` : '';
}

function findingHtml(finding: Finding, language: Language): string {
  const { kind, url, related, relatedTotal } = finding;
  const items = related.map((other) => `<li>${link(other.url)}${other.text && ` <q>${text(other.text)}</q>`}</li>`);
  const list =
    items.length > 0 ? `<small>${relationTitles[kind]?.[language] ?? ''}</small><ul>${items.join('')}</ul>` : '';
  const detail = text(describeFinding(finding, language));
  return `<article><p>${link(url)}</p><p>${detail}</p>${list}${moreThan(related.length, relatedTotal, language)}</article>\n`;
}

function tileHtml({ kind, total }: Report['sections'][number], language: Language): string {
  const look = total === 0 ? ' class="none"' : '';
  return `<a href="#${kind}"${look}><b>${total.toLocaleString(language)}</b>${findingTitles[kind][language]}</a>`;
}

/** The report as one HTML file, which runs nothing and requests nothing. */
export async function* reportPage(source: ReportSource, { language }: { language: Language }): AsyncGenerator<string> {
  const { coverage, sections } = await buildReport(source, REPORT_PAGE_LIMITS);
  const title = say(reportPhrases.title, { name: source.policy.config.name }, language);
  yield `${startOfFile(title, STYLE, language)}
<small>Crawldeck ${VERSION}, ${new Date().toLocaleString(language, { dateStyle: 'long', timeStyle: 'long' })}</small>
<p>${text(describeCoverage(coverage, language))}</p>
<nav>${sections.map((section) => tileHtml(section, language)).join('')}</nav>\n`;
  for (const { kind, total, findings } of sections) {
    yield `<section id="${kind}"><h2>${findingTitles[kind][language]} (${total.toLocaleString(language)})</h2>\n`;
    if (total === 0) yield `<small>${reportPhrases.nothing[language]}</small>`;
    for (const finding of findings) yield findingHtml(finding, language);
    yield `${moreThan(findings.length, total, language)}</section>\n`;
  }
  yield '</html>\n';
}
