// A notice board as eGovFrame makes them: no notice, page or attachment has a link that works without a script.
import { docxOf, hwpxOf, xlsxOf } from './documents.ts';
import { readEntries, type Answer, type Entry, type Section } from './pages.ts';

export const BOARD_LIST = '/bbs/list.do';
const BOARD_VIEW = '/bbs/view.do';
const FILE_DOWNLOAD = '/cmm/FileDown.do';
const NOTICES_PER_PAGE = 5;

const SCRIPT = `
function send(action) { document.frm.action = action; document.frm.submit(); }
function fn_view(nttId) { document.frm.nttId.value = nttId; send('${BOARD_VIEW}'); }
function goPage(pageIndex) { document.frm.nttId.value = ''; document.frm.pageIndex.value = pageIndex; send('${BOARD_LIST}'); }
function fn_egov_downFile(atchFileId, fileSn) { window.open('${FILE_DOWNLOAD}?atchFileId=' + atchFileId + '&fileSn=' + fileSn); }
function fn_delete() { if (confirm('삭제하시겠습니까?')) send('/bbs/deleteBoardArticle.do'); }`;

function boardPage(title: string, pageIndex: number, content: string): Answer {
  const fields = { bbsId: 'NOTICE', pageIndex, nttId: '' };
  const inputs = Object.entries(fields).map(([name, value]) => `<input type="hidden" name="${name}" value="${value}">`);
  return {
    title,
    form: `<script>${SCRIPT}</script><form name="frm" method="post">${inputs.join('')}</form>${content}`,
  };
}

function list(notices: Entry[], pageIndex: number): Answer | undefined {
  const shown = notices.slice((pageIndex - 1) * NOTICES_PER_PAGE, pageIndex * NOTICES_PER_PAGE);
  if (shown.length === 0 || pageIndex < 1) return undefined;
  const rows = shown.map(
    ({ slug, title, facts }) =>
      `<tr><td>${slug}</td><td><a href="#none" onclick="fn_view('${slug}'); return false;">${title}</a></td><td>${facts['등록일']}</td></tr>`,
  );
  const pager = Array.from({ length: Math.ceil(notices.length / NOTICES_PER_PAGE) }, (_, index) => index + 1).map(
    (n) => (n === pageIndex ? `<strong>${n}</strong>` : `<a href="javascript:goPage(${n})">${n}</a>`),
  );
  return boardPage('공지사항', pageIndex, `<table>${rows.join('\n')}</table><p class="paging">${pager.join(' ')}</p>`);
}

/** Its first paragraph is the notice, and the others are in its attachment. */
function view({ slug, title, facts, paragraphs }: Entry, pageIndex: number): Answer {
  const file = facts['첨부']
    ? `<p>첨부: <a href="javascript:fn_egov_downFile('FILE_${slug}','0')">${facts['첨부']}</a></p>`
    : '';
  const buttons = `<a href="javascript:goPage(${pageIndex})">목록</a> <a href="#none" onclick="fn_delete()">삭제</a>`;
  return boardPage(
    title,
    pageIndex,
    `<p><time>${facts['등록일']}</time></p><p>${paragraphs[0]}</p>${file}<p>${buttons}</p>`,
  );
}

function attachment({ facts, paragraphs }: Entry): Answer | undefined {
  const [name, lines] = [facts['첨부'], paragraphs.slice(1)];
  if (name === undefined) return undefined;
  if (name.endsWith('.xlsx')) return { name, file: xlsxOf(lines.map((line) => line.split(', '))) };
  const titled = [name.replace(/\.\w+$/, ''), ...lines];
  return { name, file: name.endsWith('.docx') ? docxOf(titled) : hwpxOf(titled) };
}

export function noticeBoard(): Section {
  const notices = readEntries('notices');
  return ({ pathname, searchParams }, visitor) => {
    const fields = visitor?.form ?? searchParams;
    const pageIndex = Math.trunc(Number(fields.get('pageIndex'))) || 1;
    if (pathname === BOARD_LIST) return list(notices, pageIndex);
    const id = fields.get('nttId') ?? fields.get('atchFileId')?.replace('FILE_', '');
    const notice = notices.find(({ slug }) => slug === id);
    if (notice && pathname === BOARD_VIEW) return view(notice, pageIndex);
    return notice && pathname === FILE_DOWNLOAD ? attachment(notice) : undefined;
  };
}
