import type { Phrase } from '../codes/phrases.ts';
import type { FindingKind } from '../report.ts';
import { reportPhrases } from './report.ts';

interface KindText {
  title: Phrase;
  /** Why it matters, and how to mend it. */
  advice: Phrase;
  /** The heading over a finding's related URLs. */
  relation?: Phrase;
}

const { foundOn } = reportPhrases;
const listedIn = { en: 'Listed in', ko: '실린 사이트맵' };

export const findingKinds: Record<FindingKind, KindText> = {
  'broken-links': {
    title: { en: 'Broken links', ko: '깨진 링크' },
    advice: {
      en: 'Visitors who follow these links get an error. Correct or remove each link, or redirect its address to the page that has replaced it.',
      ko: '이 링크를 따라간 방문자는 오류를 만납니다. 링크를 고치거나 없애고, 대신할 페이지가 있으면 그쪽으로 리디렉션하세요.',
    },
    relation: foundOn,
  },
  'broken-assets': {
    title: { en: 'Broken assets', ko: '깨진 리소스' },
    advice: {
      en: 'Without these images, styles, scripts and files, pages look wrong or stop working. Put each file back, or correct its address.',
      ko: '이미지, 스타일, 스크립트, 파일이 열리지 않으면 페이지가 깨지거나 작동하지 않습니다. 파일을 다시 올리거나 주소를 고치세요.',
    },
    relation: foundOn,
  },
  'mistyped-links': {
    title: { en: 'Mistyped links', ko: '잘못 적은 링크' },
    advice: {
      en: 'A slip in the address means that a click leads nowhere. Write the whole address, beginning with https://.',
      ko: '주소에 오타가 있어 눌러도 아무 데도 가지 못합니다. https://로 시작하는 온전한 주소로 고치세요.',
    },
    relation: foundOn,
  },
  'insecure-resources': {
    title: { en: 'http on https pages', ko: 'https 페이지의 http 리소스' },
    advice: {
      en: 'Browsers block what a secure page loads over http, or warn of it. Load each over https.',
      ko: '보안 페이지가 http로 불러오는 리소스는 브라우저가 막거나 경고합니다. https로 불러오세요.',
    },
    relation: foundOn,
  },
  'expiring-certificates': {
    title: { en: 'Certificates near their end', ko: '곧 만료되는 인증서' },
    advice: {
      en: 'Once a certificate has ended, browsers turn every visitor away. Renew it, and see why it was not renewed automatically.',
      ko: '인증서가 만료되면 브라우저가 모든 방문을 막습니다. 인증서를 갱신하고 자동 갱신이 되지 않은 까닭을 확인하세요.',
    },
  },
  'dead-fragments': {
    title: { en: 'Dead #fragments', ko: '없는 #위치로 가는 링크' },
    advice: {
      en: 'These links open the top of a page, and not the place that they name. Correct the name after the #, or give the place that id.',
      ko: '가리키는 위치가 없어 페이지 맨 위가 열립니다. # 뒤의 이름을 고치거나 그 위치에 같은 id를 붙이세요.',
    },
    relation: foundOn,
  },
  'redirect-chains': {
    title: { en: 'Redirect chains', ko: '연속 리디렉션' },
    advice: {
      en: 'Each redirect makes visitors wait, and search engines give up on long chains. Link to the last address, and redirect there in one step.',
      ko: '리디렉션마다 방문자는 기다리고, 검색 엔진은 너무 길면 포기합니다. 마지막 주소로 링크하고 리디렉션도 한 번에 가도록 하세요.',
    },
    relation: { en: 'Leads through', ko: '거치는 주소' },
  },
  'bad-canonicals': {
    title: { en: 'Faulty canonicals', ko: '잘못된 대표 주소' },
    advice: {
      en: 'A canonical that cannot be listed may take the page out of search results. Name an address that answers with 200, may be indexed, and names no other.',
      ko: '색인할 수 없는 주소를 대표(canonical)로 지정하면 페이지가 검색 결과에서 빠질 수 있습니다. 200으로 응답하고 색인이 허용된 최종 주소를 지정하세요.',
    },
    relation: { en: 'Canonical', ko: '대표 주소' },
  },
  'bad-hreflang': {
    title: { en: 'Faulty hreflang', ko: '잘못된 hreflang' },
    advice: {
      en: 'Search engines ignore a translation that fails or does not answer back, and may show the wrong language. Have each version name all the others by their final addresses.',
      ko: '열리지 않거나 되가리키지 않는 번역판은 검색 엔진이 무시해 엉뚱한 언어가 노출될 수 있습니다. 모든 판이 서로의 최종 주소를 가리키게 하세요.',
    },
    relation: { en: 'Versions', ko: '언어별 판' },
  },
  'sitemap-faults': {
    title: { en: 'Sitemap entries not indexable', ko: '색인할 수 없는 사이트맵 항목' },
    advice: {
      en: 'A sitemap asks search engines to list these, but they cannot. Take each out of the sitemap, or list its final address.',
      ko: '사이트맵에 실려 있지만 검색 엔진이 색인할 수 없는 주소입니다. 사이트맵에서 빼거나 최종 주소로 바꾸세요.',
    },
    relation: listedIn,
  },
  orphans: {
    title: { en: 'Only in a sitemap', ko: '사이트맵에만 있음' },
    advice: {
      en: 'No page links to these, so visitors cannot find them. Link to each, or take it out of the sitemap.',
      ko: '링크하는 페이지가 없어 방문자가 찾아갈 수 없습니다. 링크를 달거나 사이트맵에서 빼세요.',
    },
    relation: listedIn,
  },
  'missing-titles': {
    title: { en: 'Missing titles', ko: '제목 없음' },
    advice: {
      en: 'Tabs, bookmarks and search results have nothing to call these pages. Give each a title element.',
      ko: '탭, 북마크, 검색 결과에 보여 줄 이름이 없습니다. title 요소를 넣으세요.',
    },
  },
  'repeated-titles': {
    title: { en: 'Repeated titles', ko: '중복 제목' },
    advice: {
      en: 'Pages under one title cannot be told apart in tabs and search results. Begin each title with what sets the page apart.',
      ko: '제목이 같으면 탭과 검색 결과에서 구별할 수 없습니다. 페이지마다 다른 내용을 제목 앞에 쓰세요.',
    },
    relation: { en: 'Same title', ko: '제목이 같은 페이지' },
  },
  'missing-alt': {
    title: { en: 'Images without alt', ko: 'alt 없는 이미지' },
    advice: {
      en: 'A screen reader can only read out the name of the file. Describe each image in alt, or write alt="" if it is decoration.',
      ko: '화면 낭독기가 파일 이름밖에 읽어 주지 못합니다. alt에 이미지를 설명하고, 장식이라면 alt=""로 두세요.',
    },
    relation: foundOn,
  },
  'slow-pages': {
    title: { en: 'Slow pages', ko: '느린 페이지' },
    advice: {
      en: 'These took a second or more to begin, and visitors leave while they wait. Cache them, or find what the server waits for.',
      ko: '응답이 시작되기까지 1초 이상 걸려 방문자가 기다리다 떠납니다. 캐시하거나 서버가 무엇을 기다리는지 찾아보세요.',
    },
  },
  'large-pages': {
    title: { en: 'Large pages', ko: '큰 페이지' },
    advice: {
      en: '1 MiB of HTML or more is slow on a phone, and search engines may read only its start. Split the page, or move its scripts and data to files.',
      ko: 'HTML이 1MiB 이상이면 휴대전화에서 느리고 검색 엔진이 앞부분만 읽을 수 있습니다. 페이지를 나누거나 스크립트와 데이터를 파일로 옮기세요.',
    },
    relation: foundOn,
  },
  'unchecked-links': {
    title: { en: 'Could not be checked', ko: '확인하지 못한 링크' },
    advice: {
      en: 'These may work for people, but robots may not ask or were turned away. Try them in a browser, and dismiss those that work.',
      ko: '사람에게는 열릴 수 있지만 로봇의 접근이 막혀 확인하지 못했습니다. 브라우저에서 열어 보고 정상이면 무시하세요.',
    },
    relation: foundOn,
  },
  'redirected-links': {
    title: { en: 'Links to redirects', ko: '리디렉션되는 내부 링크' },
    advice: {
      en: 'These work, but cost each visitor a request, and break once the redirect is removed. Link to the final address.',
      ko: '열리기는 하지만 요청이 한 번 더 들고, 리디렉션을 없애면 깨집니다. 최종 주소로 링크하세요.',
    },
    relation: foundOn,
  },
  copies: {
    title: { en: 'Groups of copies', ko: '중복 페이지 묶음' },
    advice: {
      en: 'Where one text has several addresses, search engines choose which to show. Redirect the copies, or have them name the original as canonical.',
      ko: '같은 내용이 여러 주소에 있으면 어느 것을 보여 줄지 검색 엔진이 정합니다. 사본을 리디렉션하거나 원본을 대표 주소로 지정하세요.',
    },
    relation: { en: 'Copies', ko: '중복 페이지' },
  },
  'missing-headings': {
    title: { en: 'Missing first headings', ko: '첫 머리글 없음' },
    advice: {
      en: 'Screen readers and search engines look to the h1 for what a page is about. Mark the main heading as h1.',
      ko: '화면 낭독기와 검색 엔진은 h1으로 페이지의 주제를 파악합니다. 가장 큰 머리글을 h1으로 표시하세요.',
    },
  },
  'repeated-headings': {
    title: { en: 'Repeated first headings', ko: '중복 첫 머리글' },
    advice: {
      en: "A heading that other pages have too does not say where the reader is. Use h1 for the page's own subject, not the site's name.",
      ko: '다른 페이지와 같은 머리글로는 어느 페이지인지 알 수 없습니다. h1에는 사이트 이름 대신 그 페이지의 주제를 쓰세요.',
    },
    relation: { en: 'Same heading', ko: '머리글이 같은 페이지' },
  },
  'missing-descriptions': {
    title: { en: 'Missing descriptions', ko: '설명 없음' },
    advice: {
      en: 'Search results and link previews show whatever text they find. Sum up each page in a meta description.',
      ko: '검색 결과와 링크 미리 보기에 아무 문장이나 나옵니다. meta description에 페이지를 요약하세요.',
    },
  },
  'repeated-descriptions': {
    title: { en: 'Repeated descriptions', ko: '중복 설명' },
    advice: {
      en: 'One description for several pages helps nobody choose among them. Write one for each page.',
      ko: '여러 페이지의 설명이 같으면 고르는 데 도움이 되지 않습니다. 페이지마다 따로 쓰세요.',
    },
    relation: { en: 'Same description', ko: '설명이 같은 페이지' },
  },
  'deep-pages': {
    title: { en: 'Pages buried deep', ko: '깊이 묻힌 페이지' },
    advice: {
      en: 'Few visitors click five times or more, and search engines come seldom. Link to those that matter from a page nearer the start.',
      ko: '다섯 번 이상 클릭하는 방문자는 드물고 검색 엔진도 잘 오지 않습니다. 중요한 페이지는 시작 페이지 가까이에서 링크하세요.',
    },
    relation: foundOn,
  },
  'robots-excluded': {
    title: { en: 'Shut out by robots rules', ko: '로봇 규칙으로 제외됨' },
    advice: {
      en: 'robots.txt, noindex or nofollow keeps these from search engines. Lift the rule for any that should be found.',
      ko: 'robots.txt, noindex, nofollow 때문에 검색 엔진이 볼 수 없습니다. 검색되어야 하는 페이지라면 규칙을 푸세요.',
    },
    relation: foundOn,
  },
  'no-text': {
    title: { en: 'Documents without text', ko: '텍스트 없는 문서' },
    advice: {
      en: 'Search and screen readers cannot read scans, or documents that are locked or damaged. Publish a version with text.',
      ko: '스캔했거나 잠겼거나 손상된 문서는 검색도 낭독도 되지 않습니다. 텍스트가 있는 판을 올리세요.',
    },
    relation: foundOn,
  },
  changes: {
    title: { en: 'Changed since the last visit', ko: '지난 방문 이후 변경' },
    advice: {
      en: 'The latest recrawl found these new, changed or gone. See that each was meant.',
      ko: '마지막 재수집에서 새로 생기거나 바뀌거나 사라진 주소입니다. 의도한 변경인지 확인하세요.',
    },
  },
};
