// Browsers of version control. Each serves one text as view x revision x path.
import { address, type Application } from './application.ts';
import { gitRepository, history, markerOf, nameOf, prose, titleOf, writeText } from './content.ts';
import { cgi, run } from './servers.ts';
import { range } from '../random.ts';

export const cgit: Application = {
  needs: { '/usr/lib/cgit/cgit.cgi': 'cgit', git: 'git' },
  async install({ folder }) {
    const { files, commits } = gitRepository(`${folder}/project.git`);
    const settings = `virtual-root=/cgit/ enable-blame=1 max-stats=year snapshots=tar.gz repo.url=project`.split(' ');
    const config = writeText(`${folder}/cgitrc`, `${settings.join('\n')}\nrepo.path=${folder}/project.git\n`);
    const pages = [
      ...files.map(({ path, word }) => ({ word, own: address(`/cgit/project/tree/${path}`) })),
      ...commits.map(({ word }) => ({ word, own: address('/cgit/project/commit/', /$|\?/) })),
    ];
    return { backend: cgi('/usr/lib/cgit/cgit.cgi', '/cgit', { CGIT_CONFIG: config }), root: '/cgit/', pages };
  },
};

/** It joins its parameters with semicolons. */
export const gitweb: Application = {
  needs: { '/usr/share/gitweb/gitweb.cgi': 'gitweb', '/usr/share/perl5/CGI.pm': 'libcgi-pm-perl' },
  async install({ folder }) {
    const { files, commits } = gitRepository(`${folder}/repositories/project.git`);
    const config = writeText(`${folder}/gitweb.conf`, `$projectroot = '${folder}/repositories';\n`);
    const view = '/gitweb.cgi?p=project.git;a=';
    const pages = [
      ...files.map(({ path, word }) => ({ word, own: address(`${view}blob;f=${path}`) })),
      ...commits.map(({ word }) => ({ word, own: address(view, /commit(?:diff)?(?:;|$)/) })),
    ];
    const backend = cgi('/usr/share/gitweb/gitweb.cgi', '/gitweb.cgi', { GITWEB_CONFIG: config });
    return { backend, root: '/gitweb.cgi', pages };
  },
};

/** Its "more" and "less" links double a setting, which every link then carries. */
export const hgweb: Application = {
  needs: { hg: 'mercurial' },
  async install({ folder, servers }) {
    const { files, commits } = history();
    const script = `import json, os, sys
from mercurial import commands, hg, ui
repo = hg.repository(ui.ui.load(), b'.', create=True)
for commit in json.load(sys.stdin):
  for change in commit['changes']:
    os.makedirs(os.path.dirname(change['path']) or '.', exist_ok=True)
    with open(change['path'], 'w') as file: file.write(change['text'])
  commands.commit(repo.ui, repo, addremove=True, message=commit['message'].encode(), user=commit['author'].encode(), date=b'%d 0' % commit['seconds'])`;
    run('/usr/bin/python3', ['-c', script], { cwd: folder, input: JSON.stringify(commits) });
    const backend = await servers.http('hg', (port) => ['serve', '-a', '127.0.0.1', '-p', `${port}`], { cwd: folder });
    const pages = [
      ...files.map(({ path, word }) => ({ word, own: address('/file/', /\w+\//, path) })),
      ...commits.map(({ word }) => ({ word, own: address('/rev/') })),
    ];
    return { backend, root: '/', pages };
  },
};

/** Check-ins, files, a wiki and tickets. Visitors are given the links that a new repository hides from robots. */
export const fossil: Application = {
  needs: { fossil: 'fossil', git: 'git' },
  async install({ folder, servers }) {
    const repository = `${folder}/project.fossil`;
    const env = { FOSSIL_HOME: folder, USER: 'editor' };
    const command = (args: string[], input = '') => run('fossil', [...args, '-R', repository], { env, input });
    const { files, commits } = gitRepository(`${folder}/project.git`);
    const input = run('git', ['-C', `${folder}/project.git`, 'fast-export', 'master', '--tags']);
    run('fossil', ['import', '--git', '--rename-master', 'trunk', repository], { env, input });
    command(['user', 'capabilities', 'nobody', 'ghjorz']);
    const config = "('project-name', 'Project', 0), ('auto-hyperlink', 0, 0), ('backoffice-disable', 1, 0)";
    command(['sql', `REPLACE INTO config(name, value, mtime) VALUES ${config}`]);
    const checkIns = "SELECT uuid FROM event JOIN blob ON rid = objid WHERE type = 'ci' ORDER BY mtime";
    const hashes = command(['sql', '.mode list', checkIns]).trim().split('\n');
    const wiki = ['Project', ...range(7).map((n) => nameOf(`wiki ${n}`))].map((name) => {
      for (const revision of range(3)) {
        const text = range(2 + revision).map((at) => prose(`${name} ${at}`, 40));
        command(
          ['wiki', revision ? 'commit' : 'create', name],
          `${text.join('\n\n')} ${revision === 2 ? markerOf(name) : ''}\n`,
        );
      }
      return { word: markerOf(name), own: address(/\/(?:wiki|home|index)\b/) };
    });
    const tickets = range(10).map((n) => {
      const [seed, word] = [`ticket ${n}`, markerOf(`ticket ${n}`)];
      const fields = {
        title: titleOf(seed, 4),
        status: 'Open',
        type: 'Code_Defect',
        comment: `${prose(seed)} ${word}`,
      };
      const [id] = /[\da-f]{40}/.exec(command(['ticket', 'add', ...Object.entries(fields).flat()]))!;
      if (n % 2) command(['ticket', 'set', id, 'status', 'Fixed']);
      return { word, own: address(/\/(?:tktview|info)\b.*/, id.slice(0, 10)) };
    });
    const serve = (port: number) => ['server', repository, '--localhost', '--nojail', '--port', `${port}`];
    const pages = [
      ...files.map(({ word }) => ({ word, own: address(/\/(?:file|artifact)\b/) })),
      ...commits.map(({ word }, n) => ({ word, own: address(/\/(?:info|vinfo|ci)\b.*/, hashes[n]!.slice(0, 10)) })),
    ];
    return { backend: await servers.http('fossil', serve, { env }), root: '/', pages: [...pages, ...wiki, ...tickets] };
  },
};
