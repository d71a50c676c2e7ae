import { prose, type Handler } from './site.ts';

export interface BoardOptions {
  posts: number;
  /** Posts that stand at the top of every page of the list. */
  pinned?: number[];
  /** Links to posts carry the number of the list's page, as in gnuboard. */
  echoesPage?: boolean;
  oldestFirst?: boolean;
}

const PER_PAGE = 10;

/** Every page has the site's title and menu. */
export const framed = (content: string): string =>
  `<!doctype html><html lang="ko"><head><title>한빛시청</title></head><body><header><h1><a href="/">한빛시청</a></h1></header>
   ${content}<footer>한빛시 중앙로 1 최종 수정일 2020.01.01</footer></body></html>`;

/** A board at `/board?name=NAME`. Raise `posts` to publish, and put an answer into `replaced` to change one. */
export function board(name: string, options: BoardOptions) {
  const state = { ...options, replaced: new Map<number, string>() };
  const list = `/board?name=${name}`;
  const subject = (id: number): string => `${prose(`${name} subject ${id}`, 3)} 안내`;
  const postPath = (id: number, page = 1): string => `${list}&id=${id}${state.echoesPage ? `&page=${page}` : ''}`;
  const dateOf = (id: number): string => new Date(Date.UTC(2024, 0, id)).toISOString().slice(0, 10);

  function listPage(page: number): string {
    const ids = Array.from({ length: state.posts }, (_, n) => (state.oldestFirst ? n + 1 : state.posts - n));
    const rows = [...(state.pinned ?? []), ...ids.slice((page - 1) * PER_PAGE, page * PER_PAGE)].map(
      (id) => `<tr><td>${id}<td class="subject"><a href="${postPath(id, page)}">${subject(id)}</a><td>${dateOf(id)}`,
    );
    const pages = Array.from({ length: Math.ceil(state.posts / PER_PAGE) }, (_, n) => n + 1);
    const pager = pages.filter((n) => Math.abs(n - page) < 5).map((n) => `<a href="${list}&page=${n}">${n}</a>`);
    return framed(
      `<h2>${name}</h2><table><tr><th>번호<th>제목<th>등록일${rows.join('')}</table><p>${pager.join(' ')}</p>`,
    );
  }

  const handle: Handler = ({ searchParams }) => {
    const id = Number(searchParams.get('id'));
    if (!id) return listPage(Number(searchParams.get('page') ?? 1));
    if (id > state.posts) return undefined;
    const post = `<h2>${name}</h2><table><tr><th>제목<td>${subject(id)}<tr><th>등록일<td>${dateOf(id)}</table>
      <p>${prose(`${name} ${id}`, 40)}</p><a href="${list}">목록</a>`;
    return state.replaced.get(id) ?? framed(post);
  };
  return Object.assign(state, { name, list, subject, postPath, handle });
}

/** Routes for boards that lie two links below the root. */
export function townSite(...boards: ReturnType<typeof board>[]): Handler {
  const links = boards.map(({ list, name }) => `<li><a href="${list}">${name}</a>`).join('');
  return (url, ...rest) => {
    if (url.pathname === '/') return framed(`<p>${prose('front')}</p><a href="/town">시정</a>`);
    if (url.pathname === '/town') return framed(`<h2>시정</h2><p>${prose('town')}</p><a href="/town/say">알림</a>`);
    if (url.pathname === '/town/say') return framed(`<h2>알림</h2><p>${prose('say')}</p><ul>${links}</ul>`);
    return boards.find(({ name }) => name === url.searchParams.get('name'))?.handle(url, ...rest);
  };
}
