// Rows as a crawl leaves them, written by a few statements that both databases run. No bodies: the table reads none.

export const LINKS_PER_PAGE = 30;
/** Every page links to these, as to a site's menu. */
const MENU_PAGES = 10;

const HEADERS = `'[["server","nginx"],["date","Mon, 02 Mar 2026 10:00:00 GMT"],["content-type","text/html; charset=utf-8"],["transfer-encoding","chunked"],["connection","keep-alive"],["vary","Accept-Encoding"],["etag","65e2f9a0-3c1f"],["cache-control","max-age=600"],["content-encoding","gzip"]]'`;

const numbers = (first: number, last: number): string =>
  `(WITH RECURSIVE counted (n) AS (SELECT CAST(${first} AS bigint) UNION ALL SELECT n + 1 FROM counted WHERE n < ${last})
    SELECT n FROM counted)`;
/** Unrelated to the order of the ids, so that no sort finds its work done. */
const scattered = (salt: number, range: number): string => `((n * n * ${salt} + n * 7919) % 1000003 % ${range})`;
const word = (salt: number): string =>
  `substr('Otter harbour 도서관 lantern 공지사항 Meadow quartz 행사 안내 willow Ember falcon', CAST(1 + ${scattered(salt, 55)} AS integer), 12)`;

/** For a crawl that has one URL, with the id 1. One page in 25 is an error, and one in 20 is of a board with one title. */
export function fillStatements(pages: number): string[] {
  const title = `CASE WHEN n % 20 = 0 THEN 'Notices' ELSE ${word(3)} || ${word(5)} || ' ' || n || ' | Example site' END`;
  const ifPage = (value: string, otherwise = 'NULL'): string =>
    `CASE WHEN n % 25 = 1 THEN ${otherwise} ELSE ${value} END`;
  const all = `${numbers(2, pages)} numbered`;
  return [
    `INSERT INTO urls (id, key, host_id, pattern_id, role, state, reason, depth, referrer_id, rank, status, title, headings, fetched_at, fetch_id, checksum)
     SELECT n, 'https://www.example.org/articles/' || ${scattered(11, 40)} || '/a-title-in-the-address-' || ${scattered(13, 99991)} || '-' || n,
       1, 1, 'page', ${ifPage("'indexed'", "'failed'")}, ${ifPage('NULL', "'http-error'")}, 1 + ${scattered(17, 8)}, 1 + n / 30, 1,
       ${ifPage('200', '404')}, ${ifPage(title)}, ${ifPage(`${word(19)} || n`)}, 1772445600000 + n * 40, ${ifPage('n + 10')},
       ${ifPage("'0123456789abcdef0123456789abcdef012345' || n")} FROM ${all}`,
    `INSERT INTO fetches (id, url_id, at, ms, status, bytes, request_headers, response_headers, description, heading, words, page_language, page_date)
     SELECT n + 10, n, 1772445600000 + n * 40, ${scattered(23, 900)}, ${ifPage('200', '404')}, 1 + ${scattered(29, 200000)}, ${HEADERS}, ${HEADERS},
       ${ifPage(`${word(31)} || ' is what this page is about, said in a sentence of the usual length for a search result, ' || ${word(37)} || n`)},
       ${ifPage(`${word(19)} || n`)}, ${ifPage(scattered(41, 3000))}, ${ifPage("CASE WHEN n % 3 = 0 THEN 'ko' ELSE 'en' END")},
       ${ifPage(`(2000 + ${scattered(43, 26)}) || '-0' || (1 + n % 9) || '-1' || (n % 10)`)} FROM ${all}`,
    `INSERT INTO links (from_id, to_id, text, nofollow, chrome)
     SELECT n, CASE WHEN k <= ${MENU_PAGES} THEN k + 1 ELSE ${MENU_PAGES + 2} + (n + k * k * 31) % ${pages - MENU_PAGES - 1} END, 'Some anchor text', false, false
     FROM ${all} CROSS JOIN (SELECT n AS k FROM ${numbers(1, LINKS_PER_PAGE)} steps) link WHERE n % 25 <> 1 ON CONFLICT DO NOTHING`,
  ];
}
