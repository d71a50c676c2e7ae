import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { prose, serveSite, type Handler } from './site.ts';

export const NOTICES = 12;
const PER_PAGE = 4;
const PAGES = Math.ceil(NOTICES / PER_PAGE);

export const range = (count: number) => Array.from({ length: count }, (_, n) => n + 1);

export async function fieldsOf(url: URL, request: IncomingMessage) {
  return new URLSearchParams(request.method === 'POST' ? await text(request) : url.search);
}

const FUNCTIONS = `var busy = false;
function send(action) { if (busy) return; busy = true; document.frm.action = action; document.frm.submit(); }
function fn_view(id) { document.frm.nttId.value = id; send('/bbs/view.do'); }
function goPage(n) { document.frm.pageIndex.value = n; send('/bbs/list.do'); }
function fn_egov_downFile(id, sn) { if (confirm('파일을 다운로드 하시겠습니까?')) window.open('/cmm/FileDown.do?atchFileId=' + id + '&fileSn=' + sn).focus(); }
function fn_delete(id) { send('/bbs/acted.do'); }
function fn_go(id) { document.frm.nttId.value = id; send('/bbs/deleteBoardArticle.do'); }
function fn_do(id) { send('/bbs/acted.do'); }`;

function frame(board: string, page: number, title: string, content: string) {
  return `<!doctype html><title>${title}</title><script src="/board.js"></script>
    <form name="frm" method="post"><input type="hidden" name="bbsId" value="${board}">
    <input type="hidden" name="pageIndex" value="${page}"><input type="hidden" name="nttId" value="">
    <input type="hidden" name="_csrf" value="${Math.random()}"></form><main><h1>${title}</h1>${content}</main>`;
}

/** Two boards in the manner of eGovFrame. `list` says what the list does with a query that should have been posted. */
export function serveBoard(list: 'answers' | 'refuses' | 'ignores' = 'answers') {
  const handler: Handler = async (url, request) => {
    const fields = await fieldsOf(url, request);
    const [board, id] = [fields.get('bbsId') ?? 'A', fields.get('nttId')];
    const byGet = request.method === 'GET' && fields.has('pageIndex');
    const page = byGet && list === 'ignores' ? 1 : Number(fields.get('pageIndex') ?? 1);
    if (url.pathname === '/board.js')
      return { headers: { 'content-type': 'text/javascript; charset=utf-8' }, body: FUNCTIONS };
    if (url.pathname === '/cmm/FileDown.do')
      return { headers: { 'content-type': 'text/plain' }, body: `attached ${prose(url.search, 60)}` };
    if (url.pathname === '/bbs/view.do') {
      const files = [0, 1].map(
        (n) => `<a href="javascript:fn_egov_downFile('FILE_${board}${id}','${n}')">붙임${n}.txt</a>`,
      );
      const acts = `<a href="#" onclick="fn_delete('${id}')">보기</a> <a href="#" onclick="fn_go('${id}')">이동</a>
        <a href="#" onclick="fn_do('${id}')">추천</a> <button onclick="fn_do('${id}')">Buy now</button>`;
      return frame(
        board,
        page,
        `공고 ${board}${id}`,
        `<p>notice ${prose(board + id, 60)}</p>${files.join(' ')} ${acts}`,
      );
    }
    if (url.pathname !== '/bbs/list.do') return undefined;
    if (byGet && list === 'refuses') return { status: 405 };
    const rows = range(NOTICES)
      .slice((page - 1) * PER_PAGE, page * PER_PAGE)
      .map((n) => {
        const title = n === 7 ? '사무용품 구매' : prose(`title ${board}${n}`, 5);
        return `<tr><td>${n}<td><a href="#none" onclick="fn_view('${100 + n}'); return false;">${title}</a>`;
      });
    const pager = range(PAGES).map((n) => (n === page ? `<b>${n}</b>` : `<a href="javascript:goPage(${n})">${n}</a>`));
    return frame(
      board,
      page,
      `게시판 ${board}`,
      `<table>${rows.join('')}</table><div class="paging">${pager.join(' ')}</div>`,
    );
  };
  return serveSite(handler);
}
