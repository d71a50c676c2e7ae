import { defineText } from '../../text/translate.ts';

export const t = defineText('export', {
  what: { en: 'Contents', ko: '내용' },
  format: { en: 'Format', ko: '형식' },
  urls: { en: 'URLs, with state and reason', ko: 'URL과 상태, 이유' },
  links: { en: 'Links, with anchor text', ko: '링크와 앵커 텍스트' },
  pages: { en: 'Pages, with their text', ko: '페이지와 본문' },
  traps: { en: 'Traps, with evidence', ko: '트랩과 근거' },
  log: { en: 'The log', ko: '로그' },
  findings: { en: 'The report, as a table', ko: '보고서(표)' },
  report: { en: 'The report, as a web page', ko: '보고서(웹 페이지)' },
  changes: { en: 'Changes, as a web page', ko: '변경 사항(웹 페이지)' },
  changesHint: {
    en: 'What the latest recrawl found, as one HTML file to pass on.',
    ko: '마지막 재수집에서 찾은 변경 사항을 HTML 파일 하나로 저장합니다.',
  },
  warc: { en: 'Web archive (WARC)', ko: '웹 아카이브(WARC)' },
  site: { en: 'The site, to open without a network', ko: '오프라인에서 여는 사이트' },
  siteHint: {
    en: 'The saved pages and files, linked to each other. Open index.html in any browser.',
    ko: '저장된 페이지와 파일을 서로 연결해 담습니다. 브라우저에서 index.html을 여세요.',
  },
  folder: { en: 'A folder', ko: '폴더' },
  zip: { en: 'A ZIP file', ko: 'ZIP 파일' },
  wacz: { en: 'Web archive with index (WACZ)', ko: '색인이 있는 웹 아카이브(WACZ)' },
  waczHint: {
    en: 'The WARC with an index, a list of pages and hashes. Opens in ReplayWeb.page.',
    ko: 'WARC에 색인, 페이지 목록, 해시를 더한 파일입니다. ReplayWeb.page에서 열립니다.',
  },
  sitemap: { en: 'Sitemap', ko: '사이트맵' },
  csv: { en: 'Opens in Excel. A very long cell is cut.', ko: 'Excel에서 열립니다. 아주 긴 셀은 잘립니다.' },
  jsonl: {
    en: 'One JSON object a line, with nothing cut.',
    ko: '한 줄에 JSON 객체 하나씩, 잘리는 내용 없이 저장합니다.',
  },
  reportHint: { en: 'One HTML file that needs nothing else.', ko: '다른 파일 없이 열리는 HTML 파일 하나입니다.' },
  warcHint: {
    en: 'Every request and answer, for pywb and other replay tools.',
    ko: '모든 요청과 응답을 담습니다. pywb 같은 재생 도구로 볼 수 있습니다.',
  },
  noAssets: {
    en: 'This crawl does not save assets, so its pages will replay without images and styles.',
    ko: '이 수집은 리소스를 저장하지 않으므로 페이지가 이미지와 스타일 없이 재생됩니다.',
  },
  sitemapHint: { en: 'The indexed pages of one site.', ko: '사이트 하나의 색인된 페이지를 담습니다.' },
  file: { en: 'File', ko: '파일' },
  exporting: { en: 'Exporting: {{what}}', ko: '내보내는 중: {{what}}' },
  rules: { en: 'The blacklist', ko: '차단 목록' },
  inBackground: { en: 'Go on in the background', ko: '백그라운드에서 계속' },
  cancelled: {
    en: 'The export was cancelled. No file was changed.',
    ko: '내보내기를 취소했습니다. 바뀐 파일은 없습니다.',
  },
  origin: { en: 'Site', ko: '사이트' },
  originHint: { en: 'The first site of the crawl if left empty.', ko: '비워 두면 첫 번째 사이트를 내보냅니다.' },
  part: { en: 'Part', ko: '파일 번호' },
  partHint: { en: 'Only for a site of over 50,000 pages.', ko: '페이지가 50,000개를 넘는 사이트에만 필요합니다.' },
});
