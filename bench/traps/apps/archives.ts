// Static files behind Apache: folder listings, a mailing list's archive and a gallery.
import { mkdirSync, utimesSync } from 'node:fs';
import { range } from '../random.ts';
import { address, type Application } from './application.ts';
import { dayAt, markerOf, nameOf, prose, titleOf, writeText } from './content.ts';
import { run, type Servers } from './servers.ts';

const APACHE = { apache2: 'apache2-bin' };

/** Serves the folder `www`. Each listing has links that sort it by name, date, size and description. */
function apache(folder: string, servers: Servers) {
  const modules = ['mpm_event', 'authz_core', 'mime', 'dir', 'autoindex'];
  const config = (port: number) => `
    ${modules.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join('\n')}
    ServerName 127.0.0.1\nListen 127.0.0.1:${port}\nUser nobody\nGroup nogroup\nPidFile httpd.pid\nErrorLog error.log
    DocumentRoot www\nTypesConfig /dev/null\nAddType text/plain .txt\nAddType text/html .html\nAddType image/png .png
    Options Indexes\nIndexOptions FancyIndexing VersionSort HTMLTable NameWidth=* Charset=UTF-8`;
  const args = (port: number) => ['-d', folder, '-f', writeText(`${folder}/httpd.conf`, config(port)), '-DFOREGROUND'];
  return servers.http('/usr/sbin/apache2', args);
}

export const listings: Application = {
  needs: APACHE,
  async install({ folder, servers }) {
    const pages = range(60).map((n) => {
      const release = `/${nameOf(`project ${n % 5}`)}/${['1.0', '1.1', '2.0'][n % 3]}`;
      const path = `${release}/${n % 2 ? 'docs/' : ''}${nameOf(`file ${n}`)}.txt`;
      const file = writeText(`${folder}/www${path}`, `${prose(path, 60 + n * 3)} ${markerOf(path)}\n`);
      utimesSync(file, dayAt(n * 5), dayAt(n * 5));
      return { word: markerOf(path), own: address(path, /$/) };
    });
    return { backend: await apache(folder, servers), root: '/', pages };
  },
};

/** Threads of five messages, each quoting the one before, with paged indexes by date and by thread. */
export const mhonarc: Application = {
  needs: { ...APACHE, mhonarc: 'mhonarc' },
  async install({ folder, servers }) {
    const messages = range(80).map((n) => {
      const headers = [
        `From: ${titleOf(`member ${n % 7}`)} <member${n % 7}@example.invalid>`,
        `Date: ${dayAt(n * 3).toUTCString()}`,
        `Subject: ${n % 5 ? 'Re: ' : ''}${titleOf(`thread ${Math.floor(n / 5)}`, 4)}`,
        `Message-ID: <${n}@example.invalid>`,
        ...(n % 5 ? [`In-Reply-To: <${n - 1}@example.invalid>`] : []),
      ];
      const text = (at: number) => prose(`message ${at}`, at % 3 ? 70 : 8);
      const body = `${n % 5 ? `> ${text(n - 1)}\n\n` : ''}${text(n)}\n\n${markerOf(`message ${n}`)}`;
      return `From member@example.invalid Mon Feb  1 00:00:00 2021\n${headers.join('\n')}\n\n${body}\n\n`;
    });
    mkdirSync(`${folder}/www`);
    const mailbox = writeText(`${folder}/list.mbox`, messages.join(''));
    run('mhonarc', ['-quiet', '-multipg', '-idxsize', '15', '-outdir', `${folder}/www`, mailbox]);
    const pages = range(80).map((n) => ({
      word: markerOf(`message ${n}`),
      own: address(`/msg${`${n}`.padStart(5, '0')}`),
    }));
    return { backend: await apache(folder, servers), root: '/', pages };
  },
};

/** Albums of photos whose only text is a caption of two words. */
export const llgal: Application = {
  needs: { ...APACHE, llgal: 'llgal' },
  async install({ folder, servers }) {
    const pages = range(4).flatMap((album) => {
      const path = `/${nameOf(`album ${album}`)}`;
      const photos = range(15, album * 15).map((n) => ({ file: `IMG_${1000 + n}.png`, word: markerOf(`photo ${n}`) }));
      const captions = photos.map(({ file, word }) => `IMG: ${file} ---- ${nameOf(file)} ${word}\n`);
      writeText(`${folder}/www${path}/.llgal/captions`, captions.join(''));
      const shades = photos.flatMap((_, n) => ['-size', '32x24', `xc:gray${album * 15 + n}`]);
      run('convert', [...shades, '-scene', `${1000 + album * 15}`, '+adjoin', `${folder}/www${path}/IMG_%d.png`]);
      run('llgal', ['-d', `${folder}/www${path}`]);
      return photos.map(({ word }) => ({ word, own: address(`${path}/slide`) }));
    });
    return { backend: await apache(folder, servers), root: '/', pages };
  },
};
