import { say, type Phrase, type Wording } from '../codes/phrases.ts';
import type { Missed, MissedKind } from '../missed.ts';

const sentences: Record<MissedKind, Phrase> = {
  'signed-out': {
    en: 'The sign-in to {{detail}} has ended, or is not accepted. {{count|URL waits|URLs wait}} for a new one.',
    ko: '{{detail}} 로그인이 만료되었거나 인정되지 않습니다. URL {{count}}개가 새 로그인을 기다립니다.',
  },
  'login-wall': {
    en: '{{count|page is|pages are}} behind a login.',
    ko: '페이지 {{count}}개는 로그인해야 볼 수 있습니다.',
  },
  'nofollow-root': {
    en: 'The start page marks all its links nofollow, so {{count|page was|pages were}} left out. Overrule that only on a site of your own.',
    ko: '시작 페이지의 링크가 모두 nofollow여서 페이지 {{count}}개를 건너뛰었습니다. 본인 사이트일 때만 무시하세요.',
  },
  'script-links': {
    en: '{{count|page has|pages have}} links that only scripts follow, such as {{detail}}.',
    ko: '페이지 {{count}}개에 스크립트로만 열리는 링크가 있습니다. 예: {{detail}}',
  },
  'script-content': {
    en: '{{count|page|pages}} arrived nearly empty, or without a list that scripts load.',
    ko: '페이지 {{count}}개가 거의 비어 있거나 스크립트로 불러오는 목록이 빠져 있습니다.',
  },
  'post-wanted': {
    en: '{{count|page needs|pages need}} an address that answers only to POST: {{detail}}. Allow it only if it changes nothing on the site.',
    ko: '페이지 {{count}}개에 POST로만 응답하는 주소({{detail}})가 필요합니다. 사이트에서 아무것도 바꾸지 않는 주소일 때만 허용하세요.',
  },
  'clicks-withheld': {
    en: 'Nothing was pressed on {{count|page|pages}} of {{detail}}, since a press could act in your name.',
    ko: '내 계정으로 동작이 실행될 수 있어 {{detail}}의 페이지 {{count}}개에서 아무것도 누르지 않았습니다.',
  },
  'large-files': {
    en: '{{count|file is|files are}} larger than the size limit, and could not be read.',
    ko: '파일 {{count}}개가 크기 한도를 넘어 읽지 못했습니다.',
  },
  'damaged-files': {
    en: '{{count|file|files}} arrived damaged, or took too long to read.',
    ko: '파일 {{count}}개가 손상되었거나 읽는 데 너무 오래 걸렸습니다.',
  },
  'unreadable-files': {
    en: '{{count|file has|files have}} a password, a format that Crawldeck does not read, or too much to unpack.',
    ko: '파일 {{count}}개는 암호가 걸려 있거나, Crawldeck이 읽지 못하는 형식이거나, 압축을 풀기에 너무 큽니다.',
  },
};

const wallDespiteSignIn: Phrase = {
  en: '{{count|page is|pages are}} still behind a login. The sign-in to {{detail}} was not seen to open any page, and may have expired.',
  ko: '페이지 {{count}}개가 여전히 로그인을 요구합니다. {{detail}} 로그인으로 열린 페이지를 찾지 못했습니다. 로그인이 만료되었을 수 있습니다.',
};

export function describeMissed({ kind, count, detail }: Missed, wording: Wording): string {
  return say(kind === 'login-wall' && detail ? wallDespiteSignIn : sentences[kind], { count, detail }, wording);
}
