// The tools that make requests or change a crawl. None deletes anything, loosens politeness or takes credentials.
import { z } from 'zod';
import { crawlField, defineTool, type Tool } from './tool.ts';

/** A crawl that nobody watches has an end. */
const USUAL_MAX_PAGES = 1000;

const FETCHES = { readOnlyHint: false, destructiveHint: false, openWorldHint: true };
const STEERS = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };
const RUNS = 'It runs in the background; list_crawls shows its phase.';

const startCrawl = defineTool({
  name: 'crawl',
  description: `Crawls sites politely from these URLs: as a new crawl or, where only one is served, as part of it. ${RUNS}`,
  input: {
    urls: z.array(z.string()).min(1).max(1000),
    maxPages: z.int().min(1).optional().describe(`For the whole crawl. Default for a new one: ${USUAL_MAX_PAGES}.`),
    maxDepth: z.int().min(0).optional().describe('Links from a start URL. 0 fetches only the URLs given.'),
  },
  annotations: FETCHES,
  async run({ urls, ...limits }, { service, crawls: { only: crawl } }) {
    if (crawl === undefined) {
      const settings = { maxPages: USUAL_MAX_PAGES, ...limits };
      const { id, name, status } = await service.createCrawl({ roots: urls, settings });
      return { crawl: id, name, phase: status?.phase };
    }
    await service.changeSetup({ crawl, addRoots: urls, settings: limits });
    const status = await service.status({ crawl });
    return { crawl, phase: (status.phase === 'running' ? status : await service.resume({ crawl })).phase };
  },
});

const recrawl = defineTool({
  name: 'recrawl',
  description: `Visits a crawl's pages again, so that list_changes shows what is new. ${RUNS}`,
  input: { crawl: crawlField, quick: z.boolean().default(false).describe('Look only where new pages appear.') },
  annotations: FETCHES,
  async run({ crawl: named, quick }, { service, crawls }) {
    const crawl = await crawls.choose(named);
    return { crawl, phase: (await service.recrawl({ crawl, quick })).phase };
  },
});

const phaseTool = (command: 'stop' | 'resume', description: string): Tool =>
  defineTool({
    name: `${command}_crawl`,
    description,
    input: { crawl: crawlField },
    annotations: command === 'stop' ? STEERS : FETCHES,
    async run({ crawl: named }, { service, crawls }) {
      const crawl = await crawls.choose(named);
      return { crawl, phase: (await service[command]({ crawl })).phase };
    },
  });

const block = defineTool({
  name: 'block',
  description:
    "Adds a rule to a crawl's blacklist. Its URLs are kept, but no longer fetched or found. The user can undo it.",
  input: {
    rule: z.string().describe('A host, an address and all below it, exact:URL, or a pattern such as */print/*.'),
    crawl: crawlField,
    dryRun: z.boolean().default(false).describe('Only say what it would block.'),
  },
  annotations: STEERS,
  async run({ rule, crawl: named, dryRun }, { service, crawls }) {
    const crawl = await crawls.choose(named);
    const effect = await (dryRun
      ? service.previewBlock({ crawl, rule })
      : service.block({ crawl, rule, note: 'Added by an assistant' }));
    return { crawl, dryRun, rule: effect.rule, urls: effect.total, examples: effect.examples.map(({ url }) => url) };
  },
});

export const steeringTools: Tool[] = [
  startCrawl,
  recrawl,
  phaseTool('stop', 'Stops a running crawl, with everything saved.'),
  phaseTool('resume', `Goes on with a stopped crawl. ${RUNS}`),
  block,
];
