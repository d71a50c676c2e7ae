import { defineText } from '../../text/translate.ts';

export const t = defineText('import', {
  importArchive: { en: 'Import archive…', ko: '아카이브 가져오기…' },
  title: { en: 'Import a web archive', ko: '웹 아카이브 가져오기' },
  path: { en: 'Path of a WARC or WACZ file', ko: 'WARC 또는 WACZ 파일의 경로' },
  import: { en: 'Import', ko: '가져오기' },
  drop: { en: 'Drop WARC or WACZ files to make a crawl of them', ko: 'WARC나 WACZ 파일을 놓으면 수집으로 가져옵니다' },
  importing: { en: 'Importing {{name}}', ko: '가져오는 중: {{name}}' },
  reading: { en: 'Reading: {{done}} of {{total}}', ko: '읽는 중: {{done}} / {{total}}' },
  storing: { en: 'Storing: {{done}} of {{total}}', ko: '저장 중: {{done}} / {{total}}' },
  imported: {
    en: 'Imported {{name}}. Captures: {{captures}}.',
    ko: '{{name}} 가져오기를 마쳤습니다. 캡처 {{captures}}개.',
  },
  importedInPart: {
    en: 'Imported {{name}} in part. Captures: {{captures}}. Left out: {{lost}}.',
    ko: '{{name}}의 일부를 가져왔습니다. 캡처 {{captures}}개, 제외 {{lost}}개.',
  },
  lossesTitle: { en: 'Some of the archive was left out', ko: '아카이브의 일부를 제외했습니다' },
  inLog: { en: 'The log of the crawl keeps this list.', ko: '이 목록은 수집의 로그에도 남습니다.' },
  stretch: { en: 'A part that cannot be read', ko: '읽을 수 없는 부분' },
  place: { en: '{{file}}, byte {{offset}}', ko: '{{file}}, {{offset}}바이트 위치' },
});
