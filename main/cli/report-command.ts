import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Service } from '../../shared/commands.ts';
import type { Missed } from '../../shared/missed.ts';
import {
  countOf,
  FindingKind,
  FindingStanding,
  sectionsOf,
  severities,
  Severity,
  type Finding,
  type Report,
  type Section,
} from '../../shared/report.ts';
import { findingKinds } from '../../shared/text/finding-kinds.ts';
import { describeCoverage, describeFinding, describeTotals, severityTitles } from '../../shared/text/report.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { count, EXIT, print, tell } from './output.ts';

const LISTED_FINDINGS = 20;
const LISTED_RELATED_URLS = 5;

export interface FailOnOptions {
  failOn?: FindingKind[];
  cookies?: string;
}

const ofSeverity = (...wanted: Severity[]): FindingKind[] =>
  FindingKind.options.filter((kind) => wanted.includes(severities[kind]));

const KIND_GROUPS = new Map([
  ['errors', ofSeverity('error')],
  ['warnings', ofSeverity('error', 'warning')],
]);

function parseKinds(text: string, earlier: FindingKind[] = []): FindingKind[] {
  const names = text.split(',').flatMap((name): string[] => KIND_GROUPS.get(name.trim()) ?? [name.trim()]);
  const { data } = FindingKind.array().safeParse(names);
  if (!data)
    throw new InvalidArgumentError(`Choose from ${[...KIND_GROUPS.keys(), ...FindingKind.options].join(', ')}.`);
  // To a visitor, a missing image is as broken as a missing page.
  return [...earlier, ...data, ...(data.includes('broken-links') ? (['broken-assets'] as const) : [])];
}

export function failOnOption(): Option {
  const help =
    'exit with 3 on findings such as broken-links, errors or warnings, if URLs or revisits are left in the queue, or if the crawl never got in; repeatable';
  return new Option('--fail-on <kinds>', help).argParser(parseKinds);
}

const more = (left: number, indent: string): string[] => (left > 0 ? [`${indent}and ${left} more`] : []);

function findingLines(finding: Finding): string[] {
  const { kind, url, standing, related, relatedTotal, foundOn = [], foundOnTotal = 0 } = finding;
  const list = (relation: string | undefined, urls: Finding['related'], total: number): string[] => [
    ...urls.map((other) => `    ${relation} ${other.url}${other.text && ` "${other.text}"`}`),
    ...more(total - urls.length, '    '),
  ];
  return [
    `  ${url}  ${describeFinding(finding, 'en')}${standing === 'open' ? '' : ` (${standing})`}`,
    ...list(findingKinds[kind].relation?.en.toLowerCase(), related, relatedTotal),
    ...list('found on', foundOn, foundOnTotal),
  ];
}

function sectionLines(section: Section, show: FindingStanding): string[] {
  const { kind, findings } = section;
  const { title, advice } = findingKinds[kind];
  const total = countOf(section, show);
  return [
    `${title.en}: ${total}`,
    ...(total > 0 ? [`  [${kind}]${show === 'mended' ? '' : ` ${advice.en}`}`] : []),
    ...findings.flatMap(findingLines),
    ...more(total - findings.length, '  '),
  ];
}

function reportLines(report: Report, show: FindingStanding, only: FindingKind | undefined): string[] {
  const isListed = (section: Section): boolean =>
    only ? section.kind === only : show === 'open' || countOf(section, show) > 0;
  const groups = Severity.options.flatMap((severity) => {
    const lines = sectionsOf(report.sections.filter(isListed), severity).flatMap((one) => sectionLines(one, show));
    return lines.length > 0 ? [severityTitles[severity].en.toUpperCase(), ...lines, ''] : [];
  });
  return [...groups, describeTotals(report, 'en'), describeCoverage(report.coverage, 'en')];
}

/** Whether a crawl that was meant to be signed in saw only what guests see. An expired file gives no sign-in at all. */
async function stayedGuest(service: Service, crawl: string, missed: Missed[], hasCookies: boolean): Promise<boolean> {
  const wall = missed.find(({ kind }) => kind === 'login-wall');
  if (!wall) return false;
  return wall.detail !== null || (hasCookies && !(await service.getSetup({ crawl })).access.signIns?.length);
}

/** Sets exit status 3, and says why. A crawl that was cut short has not shown that the site is sound. */
async function applyFailOn(
  service: Service,
  crawl: string,
  { coverage, sections }: Report,
  { failOn: kinds = [], cookies }: FailOnOptions,
): Promise<void> {
  const { gotIn, missed } = await service.listMissed({ crawl });
  const cause = missed[0] ? ` (${missed[0].kind})` : '';
  const left = coverage.counts.queued + coverage.counts.fetching;
  const isGuest = await stayedGuest(service, crawl, missed, cookies !== undefined);
  const causes = [
    ...(gotIn ? [] : [`the crawl never got into the site${cause}`]),
    ...(isGuest ? ['the sign-in opened no page'] : []),
    ...sections.flatMap(({ kind, total }) => (total > 0 && kinds.includes(kind) ? `${kind}: ${total}` : [])),
    ...(left > 0 ? [`the crawl was cut short with ${count(left, 'URL')} unfetched`] : []),
    ...(coverage.revisits > 0
      ? [`the recrawl was cut short with ${count(coverage.revisits, 'URL')} still to revisit`]
      : []),
  ];
  if (causes.length === 0) return;
  tell(`crawldeck: --fail-on: ${causes.join('; ')}.`);
  process.exitCode = EXIT.found;
}

/** For the end of a crawl. The findings go to standard error, since the crawl's own result has standard output. */
export async function failOnFindings(service: Service, crawl: string, options: FailOnOptions): Promise<void> {
  const report = await service.report({ crawl, limit: LISTED_FINDINGS, relatedLimit: LISTED_RELATED_URLS });
  for (const section of report.sections)
    if (options.failOn?.includes(section.kind)) sectionLines(section, 'open').forEach(tell);
  tell(describeCoverage(report.coverage, 'en'));
  await applyFailOn(service, crawl, report, options);
}

export function addReportCommand(program: Command): void {
  define(program, 'report', 'list broken links, redirect chains, copies and other faults', [
    'report',
    'report --show new',
    'report --kind dead-fragments --limit 500',
    'report --fail-on broken-links,orphans',
  ])
    .option('--limit <n>', `findings listed of each kind (default: ${LISTED_FINDINGS})`, wholeNumber)
    .addOption(new Option('--kind <kind>', 'list only this kind').choices(FindingKind.options))
    .addOption(new Option('--show <which>', 'the findings to list').choices(FindingStanding.options).default('open'))
    .addOption(failOnOption())
    .action((options: CommonOptions & FailOnOptions & { limit?: number; kind?: FindingKind; show: FindingStanding }) =>
      withCrawl(options, async (service, crawl) => {
        const relatedLimit = options.json ? undefined : LISTED_RELATED_URLS;
        const { kind, show, limit = LISTED_FINDINGS } = options;
        const report = await service.report({ crawl, kind, show, limit, relatedLimit });
        print(options, report, reportLines(report, show, kind));
        if (options.failOn) await applyFailOn(service, crawl, report, options);
      }),
    );
}
