// Issue trackers. Redmine also has a forum, a wiki, a calendar and a Gantt chart; Gitea a repository.
import { chmodSync, mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { range } from '../random.ts';
import { address, type Application } from './application.ts';
import { gitRepository, markerOf, prose, titleOf, writeText } from './content.ts';
import { freePort, forwardTo, run } from './servers.ts';

const postsOf = (kind: string, count: number) =>
  range(count).map((n) => ({
    title: titleOf(`${kind} ${n}`, 3),
    word: markerOf(`${kind} ${n}`),
    text: `${prose(`${kind} ${n}`)} ${markerOf(`${kind} ${n}`)}`,
    replies: range(n % 3).map((at) => prose(`${kind} ${n} reply ${at}`, 25)),
  }));

/** Gitea refuses to run as root. */
const NOBODY = 65_534;

export const gitea: Application = {
  needs: { gitea: 'gitea (conda-forge)', git: 'git' },
  async install({ folder, origin, servers }) {
    const { files, commits } = gitRepository(`${folder}/project.git`);
    const [home, port, isRoot] = [`${folder}/home`, await freePort(), userInfo().uid === 0];
    mkdirSync(home);
    const config = writeText(
      `${home}/app.ini`,
      `RUN_USER = ${isRoot ? 'nobody' : userInfo().username}\nWORK_PATH = ${home}\n[database]\nDB_TYPE = sqlite3
      [server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${port}\nROOT_URL = ${origin}/\nDISABLE_SSH = true\nOFFLINE_MODE = true
      [security]\nINSTALL_LOCK = true\nIMPORT_LOCAL_PATHS = true\n[cron.update_checker]\nENABLED = false\n[log]\nLEVEL = Error`,
    );
    if (isRoot) run('chown', ['-R', `${NOBODY}`, folder]);
    chmodSync(folder, 0o755);
    const options = {
      env: { HOME: home, USER: isRoot ? 'nobody' : userInfo().username },
      cwd: home,
      ...(isRoot && { uid: NOBODY }),
    };
    await servers.start(port, 'gitea', ['-c', config, 'web'], options);
    const user =
      '--admin --username editor --password benchmark-password --email editor@example.invalid --access-token';
    const created = run('gitea', ['-c', config, 'admin', 'user', 'create', ...user.split(' ')], options);
    const headers = { authorization: `token ${/[\da-f]{40}/.exec(created)?.[0]}`, 'content-type': 'application/json' };
    async function post(path: string, fields: object) {
      const reply = await fetch(`http://127.0.0.1:${port}/api/v1/repos/${path}`, {
        method: 'POST',
        headers,
        body: JSON.stringify(fields),
      });
      if (!reply.ok) throw new Error(`Gitea refused ${path}: ${await reply.text()}`);
    }
    await post('migrate', { clone_addr: `${folder}/project.git`, repo_name: 'project' });
    for (const n of range(4)) await post('editor/project/labels', { name: titleOf(`label ${n}`, 1), color: '#336699' });
    const issues = postsOf('issue', 25);
    for (const [n, { title, text, replies }] of issues.entries()) {
      await post('editor/project/issues', { title, body: text, labels: [1 + (n % 4)], closed: n % 4 === 3 });
      for (const body of replies) await post(`editor/project/issues/${n + 1}/comments`, { body });
    }
    const pages = [
      ...files.map(({ path, word }) => ({ word, own: address('/editor/project/src/', /\w+\/[\w.]+\//, path) })),
      ...commits.map(({ hash, word }) => ({ word, own: address(`/editor/project/commit/${hash}`, /$|\?/) })),
      ...issues.map(({ word }, n) => ({ word, own: address(`/editor/project/issues/${n + 1}`, /$/) })),
    ];
    return { backend: forwardTo(port), root: '/', pages };
  },
};

const REDMINE = '/usr/share/redmine';

/** Fills a copy of the database that the package made, and then serves it. */
const FILL_AND_SERVE = `
given = JSON.parse(File.read(ARGV[0]))
Setting.notified_events = []
author = User.current = User.find_by(admin: true)
project = Project.create!(name: 'Project', identifier: 'project', is_public: true, trackers: Tracker.all)
project.enabled_module_names = %w[issue_tracking boards wiki calendar gantt news]
given['issues'].each_with_index do |post, n|
  issue = Issue.create!(project:, author:, tracker: Tracker.all[n % 3], subject: post['title'], description: post['text'], start_date: Date.today - n * 9)
  post['replies'].each { |text| Journal.create!(journalized: issue, user: author, notes: text) }
end
board = Board.create!(project:, name: 'Talk', description: 'Questions')
given['topics'].each do |post|
  parent = Message.create!(board:, author:, subject: post['title'], content: post['text'])
  post['replies'].each { |content| Message.create!(board:, author:, parent:, subject: "RE: #{post['title']}", content:) }
end
given['wiki'].each do |post|
  page = WikiPage.new(wiki: project.reload.wiki, title: post['title'])
  page.save_with_content(WikiContent.new(page:, author:, text: post['title']))
  [*post['replies'], post['text']].each { |text| page.content.update!(text: "#{page.content.text}\\n\\n#{text}") }
end
$LOAD_PATH.concat(Dir['/usr/share/rubygems-integration/all/gems/webrick-*/lib'])
require 'rack/handler/webrick'
Rack::Handler::WEBrick.run(Rails.application, Host: '127.0.0.1', Port: ARGV[1], AccessLog: [])`;

export const redmine: Application = {
  needs: {
    [REDMINE]: 'redmine',
    '/usr/share/doc/redmine-sqlite': 'redmine-sqlite',
    '/usr/share/doc/ruby-webrick': 'ruby-webrick',
  },
  async install({ folder, servers }) {
    const [issues, topics, wiki] = [postsOf('issue', 30), postsOf('topic', 20), postsOf('wiki', 10)];
    const given = writeText(`${folder}/posts.json`, JSON.stringify({ issues, topics, wiki }));
    run('cp', ['/var/lib/dbconfig-common/sqlite3/redmine/instances/default/redmine_default', `${folder}/db`]);
    const env = { RAILS_ENV: 'production', DATABASE_URL: `sqlite3:${folder}/db`, RAILS_LOG_TO_STDOUT: '1' };
    const script = writeText(`${folder}/serve.rb`, FILL_AND_SERVE);
    const args = (port: number) => ['bin/rails', 'runner', script, given, `${port}`];
    const pages = [
      ...issues.map(({ word }, n) => ({ word, own: address(`/issues/${n + 1}`, /$|\?/) })),
      ...topics.map(({ word }) => ({ word, own: address('/boards/1/topics/') })),
      ...wiki.map(({ word }) => ({ word, own: address('/projects/project/wiki/', /\w+$/) })),
    ];
    return { backend: await servers.http('ruby', args, { env, cwd: REDMINE }), root: '/', pages };
  },
};
