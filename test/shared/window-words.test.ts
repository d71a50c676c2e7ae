// The window never shows a flag's name, a setting's key, raw JSON or the validator's text.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checked } from '../../main/service/input/checks.ts';
import { packageFile } from '../../main/util/package-files.ts';
import { Language } from '../../shared/codes/phrases.ts';
import { describeReason } from '../../shared/codes/reasons.ts';
import { commands } from '../../shared/commands.ts';
import { CrawldeckError, describeProblem, toProblem, toReply } from '../../shared/problem.ts';
import { CrawlSettings } from '../../shared/settings.ts';
import { describeLogEntry } from '../../shared/text/log.ts';
import { TrapSettings } from '../../shared/trap-settings.ts';

const camelCaseKeys = Object.keys({ ...CrawlSettings.shape, ...TrapSettings.shape }).filter((key) => /[A-Z]/.test(key));
const NOT_FOR_THE_WINDOW = new RegExp(
  [
    /(?<![\w-])--[a-z]/.source,
    /\bcrawldeck [a-z]|\b(use|with) (resume|recrawl|worker)\b/.source,
    `\\b(${camelCaseKeys.join('|')})\\b`,
    /\[object|\{"|\["|Invalid |Too (small|big)|Unrecognized|expected \w+(,| to)|received |[<>]=|undefined/.source,
  ].join('|'),
);

function sentencesIn(folder: string): string[] {
  const files = readdirSync(packageFile(folder), { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.tsx?$/.test(name),
  );
  const texts =
    /\b(?:en|ko):\s*(\[\s*)?((?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`)(?:,\s*['"].*['"](?=,?\s*\]))?)/g;
  return files.flatMap((name) =>
    [...readFileSync(packageFile(folder, name), 'utf8').matchAll(texts)].map(([, , text]) =>
      text!.replace(/\{\{\w+/g, ''),
    ),
  );
}

test('no sentence names a flag, a command or a key: such words belong in a phrase’s `cli`', () => {
  const sentences = ['shared', 'renderer', 'main/desktop'].flatMap(sentencesIn);

  expect(sentences.length).toBeGreaterThan(1000);
  expect(sentences.filter((text) => NOT_FOR_THE_WINDOW.test(text))).toEqual([]);
});

test('the command line keeps its flags and the system’s codes', () => {
  expect(new CrawldeckError('url-has-password', { text: 'a' }).message).toContain('--basic-auth');
  expect(describeReason('private-address', {}, 'cli')).toContain('--allow-address');
  expect(describeReason('connection-failed', { detail: 'ECONNRESET' }, 'cli')).toContain('ECONNRESET');
});

async function refusal(...input: Parameters<typeof checked>) {
  const reply = await toReply(() => checked(...input));
  return reply.ok ? undefined : reply.problem;
}

describe.each(Language.options)('in %s', (language) => {
  test('any wrong value of any setting is refused in plain words', async () => {
    const values = [-1, 0, 1.5, 2 ** 60, NaN, '', 'é\n', 'x', true, null, [''], [1], { x: 1 }];
    const inputs = values.flatMap((value) => [
      ...Object.keys(CrawlSettings.shape).map((key) => ({ [key]: value })),
      ...Object.keys(TrapSettings.shape).map((key) => ({ traps: { [key]: value } })),
    ]);
    const problems = await Promise.all(inputs.map((input) => refusal(CrawlSettings, input)));
    const sentences = problems.flatMap((problem) => (problem ? describeProblem(problem, language) : []));

    expect(sentences.length).toBeGreaterThan(500);
    expect(sentences.filter((text) => NOT_FOR_THE_WINDOW.test(text))).toEqual([]);
    if (language === 'ko') expect(sentences.filter((text) => !/(니다|세요)\.$/.test(text))).toEqual([]);
  });

  test('every setting’s change is logged without JSON', () => {
    const settings = CrawlSettings.parse({ include: ['/a', '/b'], caFile: 'C:\\ca.pem', traps: { ceiling: 9 } });
    const sentences = Object.entries(settings).map(([name, value]) => {
      const facts = { name, value: JSON.stringify(value) };
      return describeLogEntry({ kind: 'operator', code: 'setting-changed', reason: null, facts }, language);
    });

    expect(sentences.filter((text) => NOT_FOR_THE_WINDOW.test(text) || /true|false|\\\\/.test(text))).toEqual([]);
    for (const value of ['/a, /b', '16 MiB', ': 9']) expect(sentences.join('\n')).toContain(value);
  });

  test.each(['ECONNRESET', 'HPE_INVALID_CONSTANT', 'ERR_TLS_CERT_ALTNAME_INVALID', 'dns-failed', 'ENOSPC: no space'])(
    'the code %s is put into words, also inside a problem',
    (detail) => {
      const problem = toProblem(new CrawldeckError('no-root-fetched', { url: '/', reason: 'host-down', detail }));
      expect(describeProblem(problem, language)).not.toContain(detail);
    },
  );
});

test('a field goes by its label in the window, and by its key in the API', async () => {
  const perHost = (await refusal(CrawlSettings, { perHost: 0 }))!;
  const hours = (await refusal(commands.scheduleRecrawl.input, { crawl: 'a', everyHours: 0 }))!;

  expect(perHost.message).toBe('perHost is not valid: it must be at least 1.');
  expect(describeProblem(perHost, 'en')).toBe('"Connections per host" is not valid: it must be at least 1.');
  expect(describeProblem(perHost, 'ko')).toBe('"호스트별 동시 요청" 값이 올바르지 않습니다: 1 이상이어야 합니다.');
  expect(describeProblem(hours, 'en')).toBe('"Hours between recrawls" is not valid: it must be more than 0.');
});

test('a schema that throws by itself, as for an export in the desktop app, gives a sentence too', async () => {
  const reply = await toReply(() => commands.exportChunk.input.parse({ crawl: 'a', what: 'sitemap', part: 1.5 }));

  expect(!reply.ok && describeProblem(reply.problem, 'en')).toBe('"Part" is not valid: it must be a whole number.');
});
