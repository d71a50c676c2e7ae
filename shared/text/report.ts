import { say, sayCode, type Facts, type Language, type Phrase } from '../codes/phrases.ts';
import { describeReason } from '../codes/reasons.ts';
import type { Coverage, Finding, FindingKind } from '../report.ts';
import { countFetched } from '../urls.ts';

export const findingTitles: Record<FindingKind, Phrase> = {
  'broken-links': { en: 'Broken links', ko: '깨진 링크' },
  'broken-assets': { en: 'Broken assets', ko: '깨진 리소스' },
  'unchecked-links': { en: 'Could not be checked', ko: '확인하지 못한 링크' },
  'redirect-chains': { en: 'Redirect chains', ko: '연속 리디렉션' },
  copies: { en: 'Groups of copies', ko: '중복 페이지 묶음' },
  'slow-pages': { en: 'Slow pages', ko: '느린 페이지' },
  'large-pages': { en: 'Large pages', ko: '큰 페이지' },
  'missing-titles': { en: 'Missing titles', ko: '제목 없음' },
  'repeated-titles': { en: 'Repeated titles', ko: '중복 제목' },
  'robots-excluded': { en: 'Shut out by robots rules', ko: '로봇 규칙으로 제외됨' },
  orphans: { en: 'Only in a sitemap', ko: '사이트맵에만 있음' },
  changes: { en: 'Changed since the last visit', ko: '지난 방문 이후 변경' },
  'no-text': { en: 'Documents without text', ko: '텍스트 없는 문서' },
};

const foundOn = { en: 'Found on', ko: '발견한 곳' };

/** The heading over a finding's related URLs. */
export const relationTitles: Partial<Record<FindingKind, Phrase>> = {
  'broken-links': foundOn,
  'broken-assets': foundOn,
  'unchecked-links': foundOn,
  'robots-excluded': foundOn,
  'no-text': foundOn,
  'large-pages': foundOn,
  'redirect-chains': { en: 'Leads through', ko: '거치는 주소' },
  copies: { en: 'Copies', ko: '중복 페이지' },
  'repeated-titles': { en: 'Same title', ko: '제목이 같은 페이지' },
  orphans: { en: 'Listed in', ko: '실린 사이트맵' },
};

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
  new: { en: 'It is new.', ko: '새로 생겼습니다.' },
  changed: { en: 'It has changed.', ko: '내용이 바뀌었습니다.' },
  gone: { en: 'It is gone.', ko: '사라졌습니다.' },
} satisfies Record<string, Phrase>;

export const reportPhrases = {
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
  if (reason !== null) return describeReason(reason, facts, language);
  return sayCode(
    details,
    kind === 'changes' ? String(facts.change) : kind,
    withGroupedDigits(facts, language),
    language,
  );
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
