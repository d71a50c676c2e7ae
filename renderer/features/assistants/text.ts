import { defineText } from '../../text/translate.ts';

export const t = defineText('assistants', {
  label: { en: 'AI assistants', ko: 'AI 어시스턴트' },
  open: { en: 'Connect…', ko: '연결…' },
  title: { en: 'Connect an assistant', ko: '어시스턴트 연결' },
  about: {
    en: 'An assistant that supports the Model Context Protocol (MCP) can search your crawls, read their pages, and list changes and findings. What it reads goes to its provider.',
    ko: 'MCP(Model Context Protocol)를 지원하는 어시스턴트는 수집한 내용을 검색하고, 페이지를 읽고, 변경 사항과 점검 결과를 볼 수 있습니다. 어시스턴트가 읽은 내용은 그 제공 업체로 전송됩니다.',
  },
  reach: { en: 'It may read', ko: '읽을 범위' },
  one: { en: 'This crawl', ko: '이 수집' },
  all: { en: 'All crawls', ko: '모든 수집' },
  allow: { en: 'Also let it start crawls and block URLs', ko: '수집 시작과 URL 차단도 허용' },
  allowWarning: {
    en: 'A crawled page can try to give an assistant orders. Let it ask you before each crawl or block.',
    ko: '수집한 페이지에 어시스턴트를 조종하려는 글이 있을 수 있습니다. 수집이나 차단 전에 매번 확인을 받도록 설정하세요.',
  },
  steps: {
    en: "Add this to the assistant's MCP settings, and restart the assistant. Crawldeck need not be open.",
    ko: '아래 내용을 어시스턴트의 MCP 설정에 추가한 뒤 어시스턴트를 다시 시작하세요. Crawldeck은 열어 두지 않아도 됩니다.',
  },
  password: {
    en: 'If the database needs a password, add it to "env" as PGPASSWORD.',
    ko: '데이터베이스에 비밀번호가 필요하면 "env"에 PGPASSWORD로 추가하세요.',
  },
  settings: { en: 'MCP settings', ko: 'MCP 설정' },
  copy: { en: 'Copy', ko: '복사' },
  copied: { en: 'Copied', ko: '복사했습니다' },
});
