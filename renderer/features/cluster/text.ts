import { defineText } from '../../text/translate.ts';

export const t = defineText('cluster', {
  connectTo: { en: 'Connect to a cluster…', ko: '클러스터에 연결…' },
  connectTitle: { en: 'Connect to a crawl in PostgreSQL', ko: 'PostgreSQL에 있는 수집에 연결' },
  connect: { en: 'Connect', ko: '연결' },
  connectAgain: { en: 'Connect…', ko: '연결…' },
  address: { en: 'Address', ko: '주소' },
  addressHint: {
    en: 'The same address that the workers were started with.',
    ko: '워커를 시작할 때 지정한 것과 같은 주소입니다.',
  },
  badAddress: { en: 'It must begin with postgres://', ko: '주소는 postgres://로 시작해야 합니다.' },
  password: { en: 'Password', ko: '비밀번호' },
  passwordHint: {
    en: 'Kept until Crawldeck closes, and never saved. Leave it empty if ~/.pgpass has it.',
    ko: 'Crawldeck을 닫을 때까지만 기억하며 저장하지 않습니다. ~/.pgpass에 있으면 비워 두세요.',
  },
  cluster: { en: 'Cluster', ko: '클러스터' },
  workers: { en: 'Workers', ko: '워커' },
  worker: { en: 'Worker', ko: '워커' },
  rate: { en: 'Pages/s', ko: '페이지/초' },
  inFlight: { en: 'In flight', ko: '진행 중' },
  hostCount: { en: 'Hosts', ko: '호스트' },
  hosts: { en: 'Working on', ko: '맡은 호스트' },
  workHere: { en: 'Work here too', ko: '이 컴퓨터도 참여' },
  stopHere: { en: 'Stop working here', ko: '이 컴퓨터는 빠지기' },
  none: { en: 'No worker has reported yet', ko: '아직 보고한 워커가 없습니다' },
});
