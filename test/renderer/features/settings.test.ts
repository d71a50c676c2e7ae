import { describe, expect, test } from 'vitest';
import { listSettings } from '../../../renderer/features/settings/catalogue.ts';
import { parseTypedUrl } from '../../../main/url/typed-url.ts';
import { originOf, parseCredentials } from '../../../renderer/features/settings/credentials.ts';
import { fieldValue, idOf, parseDraft } from '../../../renderer/features/settings/draft.ts';
import { CrawlSettings } from '../../../shared/settings.ts';

describe('the settings form', () => {
  const saved = CrawlSettings.parse({ delay: 250, timeout: 5000, include: ['*/docs/*', '*/api/*'] });
  const settings = listSettings();
  const read = (draft: Record<string, string | boolean>) => parseDraft(settings, saved, draft);

  test('reads back what it shows as no change', () => {
    const shown = Object.fromEntries(settings.map((setting) => [idOf(setting), fieldValue(setting, saved, {})]));
    expect(read(shown)).toEqual({ change: {}, errors: {} });
  });

  test('sends only what was changed', () => {
    const draft = {
      'limits.maxPages': '10,000',
      'scope.include': ' a.org \n\n b.org',
      'traps.ceiling': '7',
      'pace.delay': '250',
    };
    expect(read(draft).change).toEqual({ maxPages: 10_000, include: ['a.org', 'b.org'], traps: { ceiling: 7 } });
  });

  test('takes an emptied field for the default, and zero for zero', () => {
    expect(read({ 'pace.delay': '', 'limits.timeout': ' ', 'limits.maxDepth': '0' }).change).toEqual({
      delay: null,
      timeout: 30_000,
      maxDepth: 0,
    });
  });

  test('shows and reads sizes in units', () => {
    const maxBytes = settings.find(({ key }) => key === 'maxBytes')!;
    const shown = (bytes: number) => fieldValue(maxBytes, { ...saved, maxBytes: bytes }, {});
    expect([2 ** 32, 1536 * 1024, 5000].map(shown)).toEqual(['4 GiB', '1536 KiB', '5000']);
    expect(read({ 'limits.maxBytes': '1.5 mb', 'pace.maxBytesPerSecond': '50,000' }).change).toEqual({
      maxBytes: 1536 * 1024,
      maxBytesPerSecond: 50_000,
    });
  });

  test.each([
    ['limits.maxBytes', 'big', 'Enter a size, such as 16 MiB.'],
    ['pace.perHost', '0', 'Must be at least 1.'],
    ['pace.perHost', '999', 'Must be at most 256.'],
    ['pace.perHost', '1.5', 'Enter a whole number.'],
    ['pace.perHost', '1,5', 'Enter a number.'],
    ['identity.from', 'nobody', 'Enter an email address.'],
    ['identity.userAgent', '로봇', 'Use plain ASCII on one line.'],
  ])('refuses %s = %s', (id, text, error) => {
    expect(read({ [id]: text })).toEqual({ change: {}, errors: { [id]: error } });
  });
});

describe('credentials', () => {
  const blank = { site: 'example.org/private', user: '', password: '', cookie: '', headers: '' };

  test('belong to an origin, which is HTTPS by default', () => {
    expect(parseCredentials({ ...blank, user: 'ann', password: 'a:b', headers: 'X-Key: a:b\n' }).credentials).toEqual({
      origin: 'https://example.org',
      basicAuth: 'ann:a:b',
      headers: { 'X-Key': 'a:b' },
    });
  });

  test.each(['127.0.0.1:8080', 'localhost', '[::1]', 'a.test:80', 'a.test:443/x', 'a.test:8080', '한글.test'])(
    'for %s go to the origin that it has as a root',
    (site) => expect(originOf(site)).toBe(new URL(parseTypedUrl(site).href).origin),
  );

  test('name the fields that are invalid', () => {
    expect(parseCredentials({ ...blank, site: 'ftp://example.org', headers: 'no colon' })).toEqual({
      invalid: ['origin', 'headers'],
    });
  });
});
