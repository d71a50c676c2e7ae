// A notice board in the markup of the software that Korean public bodies run. Every page has the same title.
import { randomFrom, range } from '../../bench/traps/random.ts';

export interface BoardDesign {
  /** `egov`: `;jsessionid`, a table of neighbours. `gnu`: `PHPSESSID`, buttons, and the list again under each post. */
  skin: 'egov' | 'gnu' | 'plain';
  /** Whether a post shows a count that each request raises. The list's count is another one, which only readers move. */
  postCounts: boolean;
}

const PER_PAGE = 10;
const WORDS =
  '주민 센터 도서관 공원 보수 공사 교육 강좌 모집 접수 결과 발표 청소년 어르신 복지 지원 사업 체육 시설 휴관 축제 교통 통제 상수도 점검 예방 접종 세금 납부 일자리 채용 문화 행사 환경 정비'.split(
    ' ',
  );
export const FACTS = {
  deadline: ['2031-03-05 17:00', '2031-03-05 18:00'],
  visits: ['10 visits', '8 visits'],
  account: ['1002345678', '1002345679'],
  link: ['/form?no=20310001', '/form?no=20310002'],
  image: ['/img/20310305_a1b2c3d4.png', '/img/20310306_e5f6a7b8.png'],
} as const;
type Fact = keyof typeof FACTS;

export function koreanBoard({ skin, postCounts }: BoardDesign, count = 28) {
  const random = randomFrom('board');
  const words = (n: number) =>
    range(n)
      .map(() => random.pick(WORDS))
      .join(' ');
  const newPost = (id: number) => ({
    ...{ id, title: `${words(3)} 안내`, text: `${words(40)} 바랍니다.`, edited: null as Fact | null },
    ...{ hits: random.between(1, 300), listed: random.between(1, 900) },
  });
  const posts = range(count, 1).map(newPost).reverse();
  let sid = random.hex(32);

  const link = (path: string, query: string) =>
    ({
      egov: `/bbs/${path}.do;jsessionid=${sid}?${query}`,
      gnu: `/bbs/${path}.php?${query}&amp;PHPSESSID=${sid}`,
      plain: `/bbs/${path}?${query}&amp;s=${sid.slice(0, 12)}`,
    })[skin];
  const toPost = (id: number, page: number) => link('view', `no=${id}&amp;page=${page}`);
  const dateOf = (id: number) => `2024-03-${String(1 + (id % 28)).padStart(2, '0')}`;

  function list(page: number) {
    const rows = posts.slice((page - 1) * PER_PAGE, page * PER_PAGE).map(({ id, title, listed }) => {
      const subject = `<a href="${toPost(id, page)}">${title}</a>`;
      if (skin === 'gnu')
        return `<li><div>${id}</div><div>${subject}</div><div>총무과</div><div>${listed}</div><div>${dateOf(id)}</div></li>`;
      return `<tr><td>${id}</td><td>${subject}</td><td>총무과</td><td>${dateOf(id)}</td><td>${listed}</td></tr>`;
    });
    const pages = Math.ceil(posts.length / PER_PAGE);
    const pager = range(pages, 1).map((n) =>
      n === page ? `<strong>${n}</strong>` : `<a href="${link('list', `page=${n}`)}">${n}</a>`,
    );
    const tag = skin === 'gnu' ? 'ul' : 'table';
    return `<p>전체 ${posts.length}건, ${page}/${pages} 페이지</p><${tag}>${rows.join('')}</${tag}><div class="paging">${pager.join(' ')}</div>`;
  }

  function neighbour(label: string, at: number, page: number) {
    const post = posts[at];
    const subject = post ? `<a href="${toPost(post.id, page)}">${post.title}</a>` : `${label}이 없습니다.`;
    if (skin === 'gnu') return post ? `<li><a href="${toPost(post.id, page)}">${label}</a></li>` : '';
    return skin === 'egov'
      ? `<dl><dt>${label}</dt><dd>${subject}</dd></dl>`
      : post
        ? `<a href="${toPost(post.id, page)}">${label}</a> `
        : '';
  }

  function view(id: number, page: number) {
    const at = posts.findIndex((one) => one.id === id);
    const post = posts[at];
    if (!post) return `<script>alert('존재하지 않는 게시물입니다.');history.back()</script>`;
    const fact = (name: Fact) => FACTS[name][Number(post.edited === name)];
    const near = neighbour('이전글', at + 1, page) + neighbour('다음글', at - 1, page);
    return `<h3>${post.title}</h3><table><tr><th>등록일</th><td>${dateOf(id)}</td>${postCounts ? `<th>조회수</th><td>${++post.hits}</td>` : ''}</tr></table>
      <div class="con"><p>${post.text}</p><p>접수 마감: ${fact('deadline')}</p><p>이용권 ${fact('visits')}</p><p>입금 계좌 ${fact('account')}</p>
      <p><a href="http://forms.invalid${fact('link')}">신청서</a></p><p><img src="${fact('image')}"></p></div>
      ${skin === 'gnu' ? `<ul class="near">${near}</ul>` : `<div>${near}</div>`}<a href="${link('list', `page=${page}`)}">목록</a>${skin === 'gnu' ? list(page) : ''}`;
  }

  return {
    answer({ pathname, searchParams }: URL) {
      const page = Number(searchParams.get('page') ?? 1);
      const home = () => `<h2>한빛군에 오신 것을 환영합니다</h2><a href="${link('list', 'page=1')}">공지사항</a>`;
      const content =
        pathname === '/'
          ? home()
          : pathname.startsWith('/bbs/list')
            ? list(page)
            : pathname.startsWith('/bbs/view') && view(Number(searchParams.get('no')), page);
      const clock = new Date().toISOString().slice(0, 19).replace('T', ' ');
      return content
        ? `<!doctype html><html lang="ko"><title>한빛군청</title><h1>한빛군청</h1><div id="contents">${content}</div><div id="footer">현재 시각 ${clock}</div>`
        : undefined;
    },
    passNight() {
      sid = random.hex(32);
      for (const post of posts) post.listed += random.between(0, 9);
    },
    /** Returns their titles. */
    addPosts: (added: number) => range(added).map(() => (posts.unshift(newPost(posts.length + 1)), posts[0]!.title)),
    editPosts: () => (Object.keys(FACTS) as Fact[]).forEach((name, at) => (posts[4 + 4 * at]!.edited = name)),
  };
}
