import type { Language, Phrase } from './codes/phrases.ts';
import { nameSetting } from './setting-names.ts';
import { trapSettingLabels } from './trap-settings.ts';

/** The commands' inputs that a person fills in, besides the settings. */
const inputs: Record<string, Phrase> = {
  name: { en: 'Name', ko: '이름' },
  folder: { en: 'Folder', ko: '폴더' },
  roots: { en: 'Start from', ko: '시작 URL' },
  rule: { en: 'Rule', ko: '규칙' },
  note: { en: 'Note', ko: '메모' },
  url: { en: 'URL', ko: 'URL' },
  everyHours: { en: 'Hours between recrawls', ko: '재수집 간격(시간)' },
  part: { en: 'Part', ko: '파일 번호' },
  site: { en: 'Site', ko: '사이트' },
  origin: { en: 'Site', ko: '사이트' },
  basicAuth: { en: 'User name and password', ko: '사용자 이름과 비밀번호' },
  cookie: { en: 'Cookie', ko: '쿠키' },
  headers: { en: 'Extra headers', ko: '추가 헤더' },
  proxy: { en: 'HTTP proxy', ko: 'HTTP 프록시' },
  'The input': { en: 'The input', ko: '입력' },
};

const labels: Record<string, Phrase> = { ...inputs, ...trapSettingLabels };

function labelOf(key: string, language: Language): string {
  return (Object.hasOwn(labels, key) && labels[key]?.[language]) || nameSetting(key, language);
}

/** The window's label for a path in a command's input, such as `traps.ceiling` or `access.sites.headers.Accept`. */
export function nameField(path: string, language: Language): string {
  const key = path.split('.').findLast((part) => labelOf(part, language) !== part);
  return key === undefined ? path : labelOf(key, language);
}
