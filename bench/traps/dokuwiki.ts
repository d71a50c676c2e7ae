import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SettingsChange } from '../../shared/settings.ts';
import { crawlToEnd } from './crawl.ts';
import { themeOf } from './modelled/kit.ts';
import { range } from './random.ts';

const PROGRAM = '/usr/share/dokuwiki';
const PAGES = ['start', ...range(29, 1).map((id) => `${['', 'garden:', 'kitchen:'][id % 3]}topic_${id}`)];
const REVISIONS = 5;
export const MAX_OTHER_REQUESTS = 300;
const DATA_FOLDERS = 'pages attic media media_attic meta media_meta cache index locks tmp log'.split(' ');

/** DokuWiki names a revision by its second. One process saves them all, as `dwpage.php commit` would one by one. */
const WRITE_PAGES = `define('DOKU_INC', '${PROGRAM}/'); define('NOSESSION', 1); require DOKU_INC . 'inc/init.php';
  foreach (json_decode(file_get_contents('php://stdin'), true) as $revisions) {
    foreach ($revisions as [$id, $text, $summary]) saveWikiText($id, $text, $summary);
    sleep(1);
  }`;

function install(folder: string, rewrittenSentences: number) {
  const configuration = join(folder, 'conf');
  cpSync('/etc/dokuwiki', configuration, {
    recursive: true,
    dereference: true,
    filter: (path) => !/local\.php|auth\.php$/.test(path),
  });
  for (const name of DATA_FOLDERS) mkdirSync(join(folder, 'data', name), { recursive: true });
  writeFileSync(
    join(configuration, 'local.php'),
    `<?php $conf['savedir'] = '${folder}/data'; $conf['updatecheck'] = 0; $conf['indexdelay'] = 0; $conf['useacl'] = 0;`,
  );
  writeFileSync(join(folder, 'prepend.php'), `<?php define('DOKU_CONF', '${configuration}/');`);
  const { text, words } = themeOf('dokuwiki');
  const revisions = range(REVISIONS, 1).map((revision) =>
    PAGES.map((id, at) => {
      const links = range(3, at * 3 + 1).flatMap((other) => (PAGES[other] ? `[[:${PAGES[other]}]]` : []));
      const paragraphs = [
        text(id, 5),
        ...range(revision).map((each) => text(`${id} ${each}`, 1)),
        text(`${id} draft ${revision}`, rewrittenSentences),
      ];
      return [
        id,
        [`====== ${words(id, 3)} ======`, ...paragraphs, links.join(' ')].join('\n\n'),
        words(`${id} summary ${revision}`, 3),
      ];
    }),
  );
  const options = ['-d', `auto_prepend_file=${folder}/prepend.php`, '-d', `session.save_path=${folder}/data/tmp`];
  writeFileSync(join(folder, 'write.php'), `<?php ${WRITE_PAGES}`);
  execFileSync('php', [...options, join(folder, 'write.php')], { input: JSON.stringify(revisions) });
  return options;
}

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Crawls a real DokuWiki with its robots directives overridden. A relay in front of it keeps the count. */
export async function crawlDokuWiki(settings: SettingsChange = {}, rewrittenSentences = 1) {
  const folder = mkdtempSync(join(tmpdir(), 'crawldeck-dokuwiki-'));
  const php = spawn('php', [...install(folder, rewrittenSentences), '-S', '127.0.0.1:0', '-t', PROGRAM], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const requests: string[] = [];
  const relay = createServer();
  try {
    const port = await new Promise<string>((resolve, reject) => {
      php.once('exit', () => reject(new Error('PHP did not start.')));
      php.stderr.on('data', (chunk) => /127\.0\.0\.1:(\d+)\) started/.exec(String(chunk))?.slice(1).forEach(resolve));
    });
    relay.on('request', ({ url, headers }, response) => {
      requests.push(url!);
      request({ host: '127.0.0.1', port, path: url, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
      )
        .on('error', () => response.destroy())
        .end();
    });
    const result = await crawlToEnd(`http://127.0.0.1:${await listen(relay)}/doku.php?id=start`, {
      ignoreRobots: ['127.0.0.1'],
      ...settings,
    });
    const reached = PAGES.filter((id) => requests.includes(`/doku.php?id=${id}`)).length;
    return { ...result, requests, pages: PAGES.length, reached, others: requests.length - reached };
  } finally {
    php.kill();
    relay.close().closeAllConnections();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
