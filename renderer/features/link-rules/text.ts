import { defineText } from '../../text/translate.ts';

export const t = defineText('link-rules', {
  title: { en: 'Script links', ko: '스크립트 링크' },
  none: {
    en: 'Some boards link by a script. With "Run JavaScript" on, the crawl learns where such links lead, and lists its rules here.',
    ko: '스크립트로 연결되는 게시판이 있습니다. "JavaScript 실행"을 켜면 이런 링크가 가는 곳을 학습해 규칙을 여기에 보여 줍니다.',
  },
  write: { en: 'Write a rule', ko: '규칙 작성' },
  editTitle: { en: 'Edit the rule', ko: '규칙 수정' },
  edit: { en: 'Edit the rule for {{call}}', ko: '{{call}} 규칙 수정' },
  remove: { en: 'Remove the rule for {{call}}', ko: '{{call}} 규칙 제거' },
  written: { en: 'Written', ko: '직접 작성' },
  learnt: { en: 'Learnt', ko: '학습됨' },
  pages: { en: 'On these pages', ko: '적용할 페이지' },
  pagesHint: {
    en: 'A host, or a host and a path. * stands for anything.',
    ko: '호스트 또는 호스트와 경로를 입력하세요. *는 아무 문자열과 일치합니다.',
  },
  call: { en: 'This call', ko: '함수 호출' },
  callHint: {
    en: 'Give each argument a name. One in quotes must have just that value.',
    ko: '인수마다 이름을 붙이세요. 따옴표로 쓴 인수는 값이 같을 때만 일치합니다.',
  },
  address: { en: 'Leads to', ko: '이동할 주소' },
  addressHint: {
    en: '{name} is the argument of that name, or else the page’s form field or parameter. For a form that is posted, write POST, its address and its fields. It is still asked by GET unless you allow POST.',
    ko: '{이름}은 같은 이름의 인수이며, 없으면 페이지의 폼 필드나 매개변수입니다. POST로 보내는 폼은 POST, 주소, 필드 순서로 쓰세요. POST를 허용하기 전에는 GET으로 요청합니다.',
  },
  nowhere: { en: 'Leads nowhere', ko: '이동하지 않음' },
  save: { en: 'Save', ko: '저장' },
  saved: {
    en: 'Rule saved. A recrawl applies it to pages that were fetched already.',
    ko: '규칙을 저장했습니다. 이미 가져온 페이지에는 재수집할 때 적용됩니다.',
  },
  removed: { en: 'Rule removed.', ko: '규칙을 제거했습니다.' },
});
