import type { CheckedInput } from '../../../shared/commands.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import { listPresets } from '../../crawl/lists/presets.ts';
import { readRootList } from '../../crawl/lists/root-list.ts';
import { readRuleList } from '../../crawl/lists/rule-list.ts';
import { parseRobots, productToken } from '../../crawl/robots/rules.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import { ruleWarnings } from '../../crawl/rules/rule-warnings.ts';
import { compileRule } from '../../crawl/rules/rule.ts';
import { mcpCommand } from '../../launch/mcp-command.ts';
import { checkRoots } from '../input/checks.ts';
import { credentialHints } from '../queries/credential-hints.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import type { Handlers } from '../input/handler-table.ts';

function sourceOf({ text, base64 }: CheckedInput<'readRoots'>): Uint8Array | string {
  return base64 === undefined ? (text ?? '') : Buffer.from(base64, 'base64');
}

type InputName =
  'readRoots' | 'readRules' | 'checkRules' | 'checkCredentials' | 'listPresets' | 'testRobots' | 'mcpCommand';

/** Commands that read and check the operator's lists, files and credentials, and change nothing. */
export function inputHandlers({ readers, locations, library }: ServiceContext): Handlers<InputName> {
  return {
    readRoots: async (input) => readRootList(sourceOf(input), input.name, input),
    readRules: async (input) => readRuleList(sourceOf(input), input.name, input),
    listPresets: async () => listPresets(),
    mcpCommand: async ({ only, allowCrawling }) =>
      mcpCommand({ only: only && locations.of(only).id, allowCrawling }, library.folder),

    async checkRules({ crawl, roots, rules }) {
      const starts = roots
        ? checkRoots(roots)
        : crawl === undefined
          ? []
          : (await locations.of(crawl).readConfig()).roots;
      return {
        warnings: ruleWarnings(
          rules.map((rule) => compileRule(rule).text),
          starts,
        ),
      };
    },

    async checkCredentials({ crawl }) {
      const origins = (await locations.of(crawl).readAccess()).sites.map(({ origin }) => origin);
      return {
        warnings: origins.length > 0 ? await readers.read(crawl, ({ views }) => credentialHints(views, origins)) : [],
      };
    },

    async testRobots({ base64, url, agent = DEFAULT_USER_AGENT, strict }) {
      // Only path and query matter, so a bare path will do.
      const { href } = parseTypedUrl(url.startsWith('/') || url === '' ? `http://localhost${url}` : url);
      return parseRobots(Buffer.from(base64, 'base64'), { agent: productToken(agent), strict }).check(href);
    },
  };
}
