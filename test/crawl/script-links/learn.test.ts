import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalizeLinkRule, parseLinkRule } from '../../../main/crawl/rules/link-rule.ts';
import { HostRules } from '../../../main/crawl/script-links/host-rules.ts';
import { learnRule, type Sample } from '../../../main/crawl/script-links/learn.ts';
import { fill, pageContext } from '../../../main/crawl/script-links/template.ts';
import { toAddress } from '../../../main/url/canonical.ts';
import { postHref, postOf } from '../../../main/url/post.ts';

const ORIGIN = 'http://example.org';

function pageAt(path: string, fields: Record<string, string> = {}, source = '') {
  const base = ORIGIN + path;
  return pageContext(base, { base, encoding: 'utf-8', fields: new Map(Object.entries(fields)), source });
}

const sample = (page: Sample['page'], args: string[], path: string | null): Sample => ({
  page,
  call: { name: 'go', args },
  href: path && ORIGIN + path,
});
const three = (page: Sample['page'], pathOf: (id: string) => string | null, ...more: string[]) =>
  ['1', '2', '37'].map((id) => sample(page, [id, ...more], pathOf(id)));

test.each<[Sample[], string | undefined]>([
  [three(pageAt('/l', { page: '1' }), (id) => `/v?page=1&no=${id}`), 'example.org/l go(no) -> /v?page={page}&no={no}'],
  [
    three(pageAt('/l?b=news'), (id) => `/news/v1/post-${id}.html`),
    'example.org/l go(arg1) -> /{?b}/v1/post-{arg1}.html',
  ],
  [three(pageAt('/l'), (id) => `/v?no=${id}&kind=N`, 'N'), 'example.org/l go(no, "N") -> /v?no={no}&kind=N'],
  [three(pageAt('/l'), (id) => `/l?start=${(Number(id) - 1) * 10}`), undefined],
  [three(pageAt('/l'), () => null), 'example.org/l go(arg1) -> nothing'],
  [three(pageAt('/l'), (id) => `/v?no=${id}`).slice(1), undefined],
  [
    ['a=1&b=2', 'a=2', 'c=3'].map((query) => sample(pageAt('/l'), [query], `/v?${query}`)),
    'example.org/l go(arg1) -> /v?{arg1:raw}',
  ],
  [
    ['a', 'b', 'c'].map((name) => sample(pageAt(`/posts/${name}`), [name], `/file/${name}`)),
    'example.org/posts/* go(arg1) -> /file/{arg1}',
  ],
])('calls give the rule that explains them, or none (%#)', (samples, rule) => {
  expect(learnRule(samples)?.rule).toBe(rule);
});

test('a rule is not used on another board whose script has another constant', () => {
  const board = (id: string) => pageAt('/list', {}, `var board = "${id}";\nvar menus = ["B1", "B2"];`);
  const rules = new HostRules(Date);

  rules.learn(
    three(board('B1'), (id) => `/view?board=B1&no=${id}`),
    [],
  );

  expect([rules.inPage(board('B1')).length, rules.inPage(board('B2')).length]).toEqual([1, 0]);
});

test('a rule that was learnt, saved and read again gives what the function would for any argument', () => {
  const value = fc.string({ unit: fc.constantFrom(...'ab1 /&=%+한'), minLength: 1 });
  const pathOf = (board: string, id: string) => `/v?b=${encodeURIComponent(board)}&id=${encodeURIComponent(id)}`;
  fc.assert(
    fc.property(
      fc.uniqueArray(value, { minLength: 4, maxLength: 4 }),
      value,
      value,
      ([fresh, ...ids], board, other) => {
        const learnt = learnRule(ids.map((id) => sample(pageAt('/l', { b: board }), [id], pathOf(board, id))));
        expect(fill(parseLinkRule(learnt!.rule), [fresh!], pageAt('/l', { b: other }))).toBe(pathOf(other, fresh!));
      },
    ),
    { seed: 18 },
  );
});

test('a rule that is a day old is learnt again, so a changed script file is noticed', () => {
  let now = 0;
  const [rules, page] = [new HostRules({ now: () => now }), pageAt('/l')];
  const templates = () => rules.inPage(page).map(({ template }) => template);
  rules.learn(
    three(page, (id) => `/old?no=${id}`),
    [],
  );
  expect(templates()).toEqual(['/old?no={no}']);

  now += 25 * 3600_000;
  expect(templates()).toEqual([]);
  rules.learn(
    three(page, (id) => `/new?no=${id}`),
    [],
  );

  expect([templates(), rules.learnt.length]).toEqual([['/new?no={no}'], 1]);
});

test('a typed rule is saved in one spelling, and a bad one is refused with its fault', () => {
  expect(normalizeLinkRule(` https://Example.org:8443/b/*  go( id,'a,b' ) => post /v?m=1 no={id} `)).toBe(
    'example.org/b/* go(id, "a,b") -> POST /v?m=1 no={id}',
  );
  const bad = {
    'go(id) -> /v': /needs pages/,
    '/b go(id) -> /v': /host/,
    'x.org go(id) -> /v?{id': /braces/,
    'x.org go(id) -> ftp://x/': /HTTP/,
  };
  for (const [text, fault] of Object.entries(bad)) expect(() => parseLinkRule(text), text).toThrow(fault);
});

test('any body comes back from the address that stands for its POST', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.constantFrom('/api', '/api?v=1'), (body, path) => {
      const post = { url: ORIGIN + path, type: 'application/json; charset=utf-8', body };
      expect(postOf(toAddress(postHref(post))!.href)).toEqual(post);
    }),
    { seed: 18 },
  );
});
