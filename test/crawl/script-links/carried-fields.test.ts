import { expect, test } from 'vitest';
import { withoutCarriedFields } from '../../../main/crawl/script-links/carried-fields.ts';
import { pageContext } from '../../../main/crawl/script-links/template.ts';

const ORIGIN = 'http://example.org';
const [LIST, POST] = ['/selectList.do?bbsId=A&pageIndex=3', '/view.do?bbsId=A&nttId=7&pageIndex=3'];

function from(path: string, href: string) {
  const base = ORIGIN + path;
  const page = pageContext(base, { base, encoding: 'utf-8', fields: new Map(), source: '' });
  return withoutCarriedFields(ORIGIN + href, page).slice(ORIGIN.length);
}

test.each([
  [LIST, '/view.do?bbsId=A&nttId=7&pageIndex=3&searchCnd=0&searchWrd=', '/view.do?bbsId=A&nttId=7&pageIndex=1'],
  [POST, '/view.do?__post=form&nttId=8&pageIndex=3', '/view.do?__post=form&nttId=8&pageIndex=1'],
  [POST, '/selectList.do?bbsId=A&nttId=7&pageIndex=3', '/selectList.do?bbsId=A&pageIndex=3'],
])('in %s, %s is asked as %s', (page, href, asked) => {
  expect(from(page, href)).toBe(asked);
});

test.each([
  [LIST, '/selectList.do?bbsId=A&nttId=0&pageIndex=3'],
  [LIST, '/view.do?nttId=7&pageIndex=2'],
  [LIST, '/view.do?row=7&pageIndex=3'],
  [POST, '/view.do?nttId=7&pageIndex=3&tab=2'],
  [POST, '/selectCommentList.do?nttId=7&pageIndex=2'],
  [POST, '/file/list.do?nttId=7'],
])('in %s, %s needs its fields', (page, href) => {
  expect(from(page, href)).toBe(href);
});
