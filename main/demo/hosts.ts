import { BOARD_LIST, noticeBoard } from './board.ts';
import { calendar, facets, folderCycle, redirectLoop, withSessionToken } from './endless-sections.ts';
import { membersArea } from './members.ts';
import { collection, copies, fixed, readEntries, type Host, type Page } from './pages.ts';

const SLOW_ANSWER_MS = 900;

const page = (title: string, ...paragraphs: string[]): Page => ({ title, paragraphs });

export function demoHosts(): Host[] {
  const articles = collection(
    '/articles/',
    page('Articles', 'Short explanations of how pages are found, fetched, indexed and ranked.'),
    readEntries('guide'),
  );
  const guideHome = page(
    'A field guide to the web',
    'Begin with [how a crawler works](/articles/web-crawler), or see what awaits one among the [spider traps](/articles/spider-traps).',
    'Two articles are also kept [for printing](/print/bloom-filter), [word for word](/print/dns). The [guest book](/guestbook) was lost long ago, and [the rest of the web](http://example.org/) is outside this demonstration.',
  );
  const elements = readEntries('elements');
  const showers = readEntries('showers');
  const knotsHome = page('A dozen useful knots', 'Loops, bends and hitches, and when not to trust them.');
  return [
    {
      hostname: 'fieldguide.test',
      name: 'Field guide',
      language: 'en',
      menu: [
        { text: 'Articles', href: '/articles/' },
        { text: 'Status codes', href: '/status/' },
      ],
      sections: [
        fixed({
          '/': guideHome,
          '/robots.txt': { plainText: 'User-agent: *\nDisallow: /drafts/\n' },
          '/drafts/next-edition': page('Notes for the next edition', 'A robot that reads this has ignored robots.txt.'),
          '/old/redirects': { redirect: '/articles/redirects', status: 301 },
        }),
        articles,
        copies(articles, { '/print/bloom-filter': '/articles/bloom-filter', '/print/dns': '/articles/dns' }),
        collection('/status/', page('HTTP status codes', 'What a server means by each number.'), readEntries('status')),
        folderCycle,
        redirectLoop,
      ],
    },
    {
      hostname: 'baekgwa.test',
      name: '작은 백과',
      language: 'ko',
      menu: [
        { text: '모든 글', href: '/wiki/' },
        { text: '이십사절기', href: '/jeolgi/' },
        { text: '공지사항', href: BOARD_LIST },
      ],
      sections: [
        fixed({
          '/': page(
            '작은 백과',
            '기술과 역사, 자연에 관한 짧은 글을 모았습니다. [옛 첫 화면](/main)과 [없어진 글](/wiki/telnet)로 가는 링크도 남아 있습니다.',
          ),
          '/main': { redirect: '/', status: 301 },
        }),
        noticeBoard(),
        collection('/wiki/', page('모든 글', '작은 백과에 실린 글의 목록입니다.'), readEntries('baekgwa')),
        collection(
          '/jeolgi/',
          page('이십사절기', '태양의 위치에 따라 한 해를 스물넷으로 나눈 것입니다.'),
          readEntries('jeolgi'),
        ),
      ],
    },
    {
      hostname: 'elements.test',
      name: 'The elements',
      language: 'en',
      menu: [
        { text: 'Periodic table', href: '/elements/' },
        { text: 'Browse', href: '/browse' },
      ],
      sections: [
        fixed({
          '/': page('The chemical elements', 'What everything is made of, and one thing to remember about each.'),
        }),
        collection('/elements/', page('The periodic table', 'In order of the protons in the nucleus.'), elements),
        facets('/elements/', elements, ['Family', 'Period']),
      ],
    },
    {
      hostname: 'almanac.test',
      name: 'Sky almanac',
      language: 'en',
      menu: [{ text: 'Calendar', href: '/calendar/2026-01' }],
      sections: [
        fixed({
          '/': page(
            'Sky almanac',
            'When to look up: the meteor showers of the year, month by month.',
            'The sky club keeps its notes in [an area for members](/members/).',
          ),
        }),
        membersArea(),
        collection('/showers/', page('Meteor showers'), showers),
        calendar('/showers/', showers),
      ],
    },
    {
      hostname: 'observatory.test',
      name: 'Observatory',
      language: 'en',
      menu: [{ text: 'Planets and moons', href: '/bodies/' }],
      sections: [
        fixed({ '/': page('The observatory', 'A tour of the solar system, from a server that takes its time.') }),
        collection('/bodies/', page('Planets and moons', 'Outwards from the Sun.'), readEntries('bodies')),
      ],
      answersAfterMs: SLOW_ANSWER_MS,
    },
    {
      hostname: 'knots.test',
      name: 'Knots',
      language: 'en',
      menu: [],
      sections: [withSessionToken(collection('/', knotsHome, readEntries('knots')))],
    },
  ];
}
