import type { CheckedInput } from '../../../shared/commands.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import { listPresets } from '../../crawl/lists/presets.ts';
import { readRootList } from '../../crawl/lists/root-list.ts';
import { readRuleList } from '../../crawl/lists/rule-list.ts';
import { parseRobots, productToken } from '../../crawl/robots/rules.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import type { Handlers } from '../input/handler-table.ts';

function sourceOf({ text, base64 }: CheckedInput<'readRoots'>): Uint8Array | string {
  return base64 === undefined ? (text ?? '') : Buffer.from(base64, 'base64');
}

/** Commands that parse the operator's lists and files, and touch no crawl. */
export const inputHandlers: Handlers<'readRoots' | 'readRules' | 'listPresets' | 'testRobots'> = {
  readRoots: async (input) => readRootList(sourceOf(input), input.name),
  readRules: async (input) => readRuleList(sourceOf(input), input.name),
  listPresets: async () => listPresets(),

  async testRobots({ base64, url, agent = DEFAULT_USER_AGENT, strict }) {
    // Only path and query matter, so a bare path will do.
    const { href } = parseTypedUrl(url.startsWith('/') || url === '' ? `http://localhost${url}` : url);
    return parseRobots(Buffer.from(base64, 'base64'), { agent: productToken(agent), strict }).check(href);
  },
};
