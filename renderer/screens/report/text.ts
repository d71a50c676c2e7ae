import { defineText } from '../../text/translate.ts';

export const t = defineText('report', {
  sections: { en: 'Sections of the report', ko: '보고서 항목' },
  show: { en: 'Findings to show', ko: '표시할 결과' },
  checkAll: { en: 'Check them too', ko: '함께 확인하기' },
  export: { en: 'Export…', ko: '내보내기…' },
  showAll: { en: 'Show {{count}} more', ko: '{{count}}개 더 보기' },
  inExport: { en: 'and {{count}} more, in the export', ko: '외 {{count}}개(내보내기에서 확인)' },
  passed: { en: 'None found ({{count}})', ko: '발견되지 않음({{count}})' },
  newCount: { en: '{{count}} new', ko: '신규 {{count}}' },
  dismiss: { en: 'Dismiss', ko: '무시' },
  dismissKind: { en: 'Dismiss this kind', ko: '이 항목 모두 무시' },
  restore: { en: 'Bring back', ko: '되살리기' },
  restoreKind: { en: 'Bring this kind back', ko: '이 항목 되살리기' },
  dismissed: { en: 'Dismissed for good: {{name}}', ko: '앞으로 무시합니다: {{name}}' },
});
