import { localTime, say, sayCode, type Facts, type Language, type Phrase } from '../codes/phrases.ts';
import { describeReason } from '../codes/reasons.ts';
import {
  countOf,
  sectionsOf,
  type Coverage,
  type Finding,
  type FindingStanding,
  type Report,
  type Severity,
} from '../report.ts';
import { countFetched } from '../urls.ts';

const details = {
  'redirect-chains': { en: '{{hops}} redirects in a row.', ko: '리디렉션이 {{hops}}번 이어집니다.' },
  copies: { en: '{{pages}} pages have this content.', ko: '내용이 같은 페이지가 {{pages}}개입니다.' },
  'slow-pages': { en: 'It began to answer after {{ms}} ms.', ko: '응답이 {{ms}}ms 뒤에 시작되었습니다.' },
  'large-pages': { en: 'Its HTML has {{bytes}} bytes.', ko: 'HTML이 {{bytes}}바이트입니다.' },
  'missing-titles': { en: 'It has no title.', ko: '제목이 없습니다.' },
  'repeated-titles': {
    en: '{{pages}} pages are titled "{{title}}".',
    ko: '제목이 "{{title}}"인 페이지가 {{pages}}개입니다.',
  },
  orphans: { en: 'No fetched page links to it.', ko: '수집한 페이지 중 이 주소로 연결된 것이 없습니다.' },
  'asset-is-page': { en: 'It answers with a web page.', ko: '파일 대신 웹 페이지가 옵니다.' },
  'asset-is-text': { en: 'It answers with text, not an image.', ko: '이미지 대신 텍스트가 옵니다.' },
  'leads-to-error': { en: 'It redirects to the error page {{to}}', ko: '오류 페이지로 리디렉션됩니다: {{to}}' },
  'asset-leads-to-page': { en: 'It redirects to a web page.', ko: '파일 대신 웹 페이지로 리디렉션됩니다.' },
  'empty-image': { en: 'The image is empty.', ko: '이미지 파일이 비어 있습니다.' },
  'mistyped-links': { en: 'No browser can open this address.', ko: '브라우저가 열 수 없는 주소입니다.' },
  'dead-fragments': { en: 'The page has no element of this name.', ko: '페이지에 이 이름을 가진 요소가 없습니다.' },
  'insecure-resources': { en: 'It is loaded over http.', ko: 'http로 불러옵니다.' },
  'missing-alt': { en: 'The image has no alt attribute.', ko: '이미지에 alt 속성이 없습니다.' },
  'expiring-certificates': {
    en: 'At the last visit, its certificate was valid until {{date}}.',
    ko: '마지막 방문 때 인증서의 만료일은 {{date}}였습니다.',
  },
  'redirected-links': { en: 'It redirects to {{to}}', ko: '리디렉션되는 곳: {{to}}' },
  'deep-pages': {
    en: 'It is {{clicks}} clicks from the start.',
    ko: '시작 페이지에서 {{clicks}}번 클릭해야 닿습니다.',
  },
  'missing-headings': { en: 'It has no h1 heading.', ko: 'h1 머리글이 없습니다.' },
  'missing-descriptions': { en: 'It has no description.', ko: '설명이 없습니다.' },
  'repeated-headings': {
    en: '{{pages}} pages are headed "{{heading}}".',
    ko: '첫 머리글이 "{{heading}}"인 페이지가 {{pages}}개입니다.',
  },
  'repeated-descriptions': {
    en: '{{pages}} pages are described as "{{description}}".',
    ko: '설명이 "{{description}}"인 페이지가 {{pages}}개입니다.',
  },
  'canonical-broken': { en: 'Its canonical leads to an error.', ko: '대표 주소가 오류로 이어집니다.' },
  'canonical-redirects': { en: 'Its canonical redirects.', ko: '대표 주소가 리디렉션됩니다.' },
  'canonical-noindex': { en: 'Its canonical is marked noindex.', ko: '대표 주소가 noindex로 표시되어 있습니다.' },
  'canonical-disallowed': { en: 'robots.txt shuts out its canonical.', ko: 'robots.txt가 대표 주소를 막고 있습니다.' },
  'canonical-not-canonical': {
    en: 'Its canonical names yet another page as canonical.',
    ko: '대표 주소가 다시 다른 페이지를 대표 주소로 지정합니다.',
  },
  'hreflang-bad-code': { en: '"{{language}}" is no language code.', ko: '올바른 언어 코드가 아닙니다: "{{language}}"' },
  'hreflang-broken': {
    en: 'Its "{{language}}" version leads to an error.',
    ko: '"{{language}}" 판이 오류로 이어집니다.',
  },
  'hreflang-redirects': { en: 'Its "{{language}}" version redirects.', ko: '"{{language}}" 판이 리디렉션됩니다.' },
  'hreflang-noindex': {
    en: 'Its "{{language}}" version is marked noindex.',
    ko: '"{{language}}" 판이 noindex로 표시되어 있습니다.',
  },
  'hreflang-disallowed': {
    en: 'robots.txt shuts out its "{{language}}" version.',
    ko: 'robots.txt가 "{{language}}" 판을 막고 있습니다.',
  },
  'hreflang-not-canonical': {
    en: 'Its "{{language}}" version names another page as canonical.',
    ko: '"{{language}}" 판이 다른 페이지를 대표 주소로 지정합니다.',
  },
  'hreflang-no-return': {
    en: 'Its "{{language}}" version does not name it in return.',
    ko: '"{{language}}" 판이 이 페이지를 되가리키지 않습니다.',
  },
  'entry-broken': { en: 'It leads to an error.', ko: '오류로 이어집니다.' },
  'entry-redirects': { en: 'It redirects.', ko: '리디렉션됩니다.' },
  'entry-noindex': { en: 'It is marked noindex.', ko: 'noindex로 표시되어 있습니다.' },
  'entry-disallowed': { en: 'robots.txt shuts it out.', ko: 'robots.txt가 막고 있습니다.' },
  'entry-not-canonical': { en: 'It names another page as canonical.', ko: '다른 페이지를 대표 주소로 지정합니다.' },
  new: { en: 'It is new.', ko: '새로 생겼습니다.' },
  changed: { en: 'It has changed.', ko: '내용이 바뀌었습니다.' },
  gone: { en: 'It is gone.', ko: '사라졌습니다.' },
} satisfies Record<string, Phrase>;

export const severityTitles: Record<Severity, Phrase> = {
  error: { en: 'Errors', ko: '오류' },
  warning: { en: 'Warnings', ko: '경고' },
  note: { en: 'Notes', ko: '참고' },
};

export const standingTitles: Record<FindingStanding, Phrase> = {
  open: { en: 'Open', ko: '미해결' },
  new: { en: 'New', ko: '신규' },
  mended: { en: 'Mended', ko: '해결됨' },
  dismissed: { en: 'Dismissed', ko: '무시함' },
};

export const reportPhrases = {
  foundOn: { en: 'Found on', ko: '발견한 곳' },
  passed: { en: 'None found', ko: '발견되지 않음' },
  totals: {
    en: '{{error|error|errors}}, {{warning|warning|warnings}}, {{note|note|notes}}.',
    ko: '오류 {{error}}개, 경고 {{warning}}개, 참고 {{note}}개.',
  },
  compared: {
    en: 'The recrawl of {{time}} found {{new}} new and {{mended}} mended.',
    ko: '{{time}} 재수집 결과 신규 {{new}}개, 해결됨 {{mended}}개.',
  },
  dismissed: { en: '{{dismissed}} dismissed.', ko: '무시함 {{dismissed}}개.' },
  title: { en: 'Report on {{name}}', ko: '{{name}} 보고서' },
  nothing: { en: 'None found.', ko: '발견되지 않았습니다.' },
  more: { en: 'and {{more}} more', ko: '외 {{more}}개' },
  coverage: {
    en: 'URLs: {{fetched}} fetched, {{held}} held, {{queued}} left unfetched in the queue, {{blocked}} blocked, {{skipped}} skipped.',
    ko: 'URL: 가져옴 {{fetched}}개, 보류 {{held}}개, 가져오지 않고 대기 중 {{queued}}개, 차단 {{blocked}}개, 건너뜀 {{skipped}}개.',
  },
  revisits: {
    en: 'Not yet fetched again: {{revisits}}. These are reported as they were last seen.',
    ko: '아직 다시 가져오지 않은 {{revisits}}개는 마지막으로 본 상태대로 보고합니다.',
  },
  noAssets: { en: 'Assets were not checked.', ko: '리소스는 확인하지 않았습니다.' },
  noOutgoing: { en: 'Outgoing links were not checked.', ko: '외부 링크는 확인하지 않았습니다.' },
} satisfies Record<string, Phrase>;

function withGroupedDigits(facts: Facts, language: Language): Facts {
  const shown = (value: Facts[string]): Facts[string] =>
    typeof value === 'number' ? value.toLocaleString(language) : value;
  return Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, shown(value)]));
}

export function describeFinding({ kind, reason, facts }: Finding, language: Language): string {
  const code = facts.fault ?? (kind === 'changes' ? facts.change : undefined);
  if (reason !== null && code === undefined) return describeReason(reason, facts, language);
  return sayCode(details, String(code ?? kind), withGroupedDigits(facts, language), language);
}

export const countIn = ({ sections }: Pick<Report, 'sections'>, standing: FindingStanding): number =>
  sections.reduce((sum, section) => sum + countOf(section, standing), 0);

/** "2 errors, 5 warnings, 12 notes.", and what has become of the others. */
export function describeTotals(report: Report, language: Language): string {
  const { sections, comparedWith } = report;
  const open = (severity: Severity): number => countIn({ sections: sectionsOf(sections, severity) }, 'open');
  const facts = {
    ...{ error: open('error'), warning: open('warning'), note: open('note') },
    ...{ new: countIn(report, 'new'), mended: countIn(report, 'mended'), dismissed: countIn(report, 'dismissed') },
    time: localTime(comparedWith ?? 0, language),
  };
  const { totals, compared, dismissed } = reportPhrases;
  return [totals, ...(comparedWith === null ? [] : [compared]), ...(facts.dismissed > 0 ? [dismissed] : [])]
    .map((phrase) => say(phrase, withGroupedDigits(facts, language), language))
    .join(' ');
}

export function describeCoverage(
  { counts, revisits, assetsChecked, outgoingChecked }: Coverage,
  language: Language,
): string {
  const facts = { ...counts, revisits, fetched: countFetched(counts), queued: counts.queued + counts.fetching };
  const { coverage, noAssets, noOutgoing } = reportPhrases;
  return [
    coverage,
    ...(revisits > 0 ? [reportPhrases.revisits] : []),
    ...(assetsChecked ? [] : [noAssets]),
    ...(outgoingChecked ? [] : [noOutgoing]),
  ]
    .map((phrase) => say(phrase, withGroupedDigits(facts, language), language))
    .join(' ');
}
