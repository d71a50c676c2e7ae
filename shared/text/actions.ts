import type { ActionName } from '../actions.ts';
import { sayCode, type Language, type Phrase } from '../codes/phrases.ts';

const actions: Record<ActionName, Phrase> = {
  block: { en: 'Block {{subject}}', ko: '차단 {{subject}}' },
  unblock: { en: 'Unblock {{subject}}', ko: '차단 해제 {{subject}}' },
  importRules: { en: 'Import rules', ko: '규칙 가져오기' },
  removeRules: { en: 'Remove rules', ko: '규칙 제거' },
  editNote: { en: 'Edit the note of {{subject}}', ko: '메모 수정 {{subject}}' },
  allow: { en: 'Allow {{subject}}', ko: '허용 {{subject}}' },
  unallow: { en: 'Stop allowing {{subject}}', ko: '허용 취소 {{subject}}' },
  hold: { en: 'Hold {{subject}}', ko: '보류 {{subject}}' },
  unhold: { en: 'Release {{subject}}', ko: '보류 해제 {{subject}}' },
  moveToFront: { en: 'Move {{subject}} to the front', ko: '맨 앞으로 옮기기 {{subject}}' },
  ignoreParameter: { en: 'Ignore the parameter {{subject}}', ko: '매개변수 무시 {{subject}}' },
  unignoreParameter: { en: 'Stop ignoring {{subject}}', ko: '매개변수 무시 해제 {{subject}}' },
  ignorePart: { en: 'Ignore the part {{subject}}', ko: '부분 무시 {{subject}}' },
  watchPart: { en: 'Watch the part {{subject}}', ko: '부분 주시 {{subject}}' },
  setPace: { en: 'Set the pace {{subject}}', ko: '요청 간격 설정 {{subject}}' },
  retry: { en: 'Try again {{subject}}', ko: '다시 시도 {{subject}}' },
  changeSetup: { en: 'Change the roots or settings', ko: '시작 URL 또는 설정 변경' },
  ignoreRobots: { en: 'Ignore robots.txt of {{subject}}', ko: 'robots.txt 무시 {{subject}}' },
  addRoot: { en: 'Add the root {{subject}}', ko: '시작 URL 추가 {{subject}}' },
  fetchAgain: { en: 'Fetch the selected pages again', ko: '선택한 페이지 다시 가져오기' },
  fetchPage: { en: 'Fetch {{subject}}', ko: '페이지 가져오기 {{subject}}' },
};

export function describeAction({ name, subject }: { name: string; subject: string }, language: Language): string {
  return sayCode(actions, name, { subject }, language).trim();
}
