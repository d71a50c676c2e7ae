import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Service } from '../../shared/commands.ts';
import type { Missed } from '../../shared/missed.ts';
import { FindingKind, type Report } from '../../shared/report.ts';
import { describeCoverage, describeFinding, findingTitles, relationTitles } from '../../shared/text/report.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { count, EXIT, print, tell } from './output.ts';

const LISTED_FINDINGS = 20;
const LISTED_RELATED_URLS = 5;

export interface FailOnOptions {
  failOn?: FindingKind[];
  cookies?: string;
}

function findingKinds(text: string, earlier: FindingKind[] = []): FindingKind[] {
  const { data } = FindingKind.array().safeParse(text.split(',').map((kind) => kind.trim()));
  if (!data) throw new InvalidArgumentError(`Choose from ${FindingKind.options.join(', ')}.`);
  // To a visitor, a missing image is as broken as a missing page.
  return [...earlier, ...data, ...(data.includes('broken-links') ? (['broken-assets'] as const) : [])];
}

export function failOnOption(): Option {
  const help =
    'exit with 3 on findings such as broken-links, if URLs or revisits are left in the queue, or if the crawl never got in; repeatable';
  return new Option('--fail-on <kinds>', help).argParser(findingKinds);
}

function sectionLines({ kind, total, findings }: Report['sections'][number]): string[] {
  const more = (left: number, indent: string): string[] => (left > 0 ? [`${indent}and ${left} more`] : []);
  const relation = relationTitles[kind]?.en.toLowerCase();
  return [
    `${findingTitles[kind].en}: ${total}`,
    ...findings.flatMap((finding) => [
      `  ${finding.url}  ${describeFinding(finding, 'en')}`,
      ...finding.related.map(({ url, text }) => `    ${relation} ${url}${text && ` "${text}"`}`),
      ...more(finding.relatedTotal - finding.related.length, '    '),
    ]),
    ...more(total - findings.length, '  '),
  ];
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
    if (options.failOn?.includes(section.kind)) sectionLines(section).forEach(tell);
  tell(describeCoverage(report.coverage, 'en'));
  await applyFailOn(service, crawl, report, options);
}

export function addReportCommand(program: Command): void {
  define(program, 'report', 'list broken links, redirect chains, copies and other faults', [
    'report',
    'report --fail-on broken-links,orphans',
  ])
    .option('--limit <n>', `findings listed of each kind (default: ${LISTED_FINDINGS})`, wholeNumber)
    .addOption(failOnOption())
    .action((options: CommonOptions & FailOnOptions & { limit?: number }) =>
      withCrawl(options, async (service, crawl) => {
        const relatedLimit = options.json ? undefined : LISTED_RELATED_URLS;
        const report = await service.report({ crawl, limit: options.limit ?? LISTED_FINDINGS, relatedLimit });
        print(options, report, [...report.sections.flatMap(sectionLines), describeCoverage(report.coverage, 'en')]);
        if (options.failOn) await applyFailOn(service, crawl, report, options);
      }),
    );
}
