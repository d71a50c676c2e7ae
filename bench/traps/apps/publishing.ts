// A wiki and a blog, both in PHP.
import { appendFileSync, rmSync } from 'node:fs';
import { userInfo } from 'node:os';
import { range } from '../random.ts';
import { address, type Application } from './application.ts';
import { dayAt, markerOf, nameOf, prose, titleOf, writeText } from './content.ts';
import { run } from './servers.ts';

const MEDIAWIKI = '/usr/share/mediawiki';
const ARTICLES = range(40).map((n) => titleOf(`article ${n}`));

/** Each revision adds a section and rewrites another. Every fifth article links to a missing one. */
function articleText(n: number, revision: number) {
  const section = (at: number) =>
    `== ${titleOf(`${n} ${at}`)} ==\n${prose(`${n} ${at} ${at === revision % 3 && revision}`, 50)}`;
  const links = [ARTICLES[(n + 1) % 40], ARTICLES[(n * 7) % 40], ...(n % 5 ? [] : [titleOf(`missing ${n}`)])];
  const ending = revision === 3 ? `${prose(`end ${n}`, 8)} ${markerOf(ARTICLES[n]!)}` : '';
  const category = `[[Category:${titleOf(`category ${n % 6}`, 1)}]]`;
  return [...range(2 + revision).map(section), ending, `See [[${links.join(']], [[')}]].`, category].join('\n\n');
}

function dumpOf(pages: [title: string, revisions: string[]][]) {
  const elements = pages.map(([title, texts], n) => {
    const revisions = texts.map(
      (text, at) => `<revision><timestamp>${dayAt(n + at * 60)
        .toISOString()
        .replace('.000', '')}</timestamp>
        <contributor><username>Admin</username></contributor><comment>${prose(`summary ${n} ${at}`, 5)}</comment>
        <model>wikitext</model><format>text/x-wiki</format><text>${text}</text></revision>`,
    );
    return `<page><title>${title}</title>${revisions.join('')}</page>`;
  });
  return `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">${elements.join('')}</mediawiki>`;
}

export const mediawiki: Application = {
  needs: { [MEDIAWIKI]: 'mediawiki', '/usr/share/doc/php-sqlite3': 'php-sqlite3', php: 'php-cli' },
  async install({ folder, origin, servers }) {
    const env = { MW_CONFIG_FILE: `${folder}/LocalSettings.php` };
    const maintain = (script: string, args: string[], input = '') =>
      run('php', [`${MEDIAWIKI}/maintenance/${script}.php`, ...args], { env, input });
    const where = [`--dbpath=${folder}/data`, `--confpath=${folder}`, `--server=${origin}`, '--scriptpath='];
    maintain('install', [
      ...where,
      '--dbtype=sqlite',
      '--skins=Vector',
      '--pass=benchmark-password',
      'Handbook',
      'Admin',
    ]);
    appendFileSync(
      env.MW_CONFIG_FILE,
      `$wgPingback = $wgEnableEmail = false; $wgJobRunRate = 0; $wgCacheDirectory = '${folder}/cache';`,
    );
    const talk = ARTICLES.filter((_, n) => n % 8 === 0).map((title) => `Talk:${title}`);
    const dump = dumpOf([
      ...ARTICLES.map((title, n): [string, string[]] => [title, range(4).map((revision) => articleText(n, revision))]),
      ...talk.map((title): [string, string[]] => [title, [`${prose(title)} ${markerOf(title)}`]]),
      ...range(6).map((n): [string, string[]] => [
        `Category:${titleOf(`category ${n}`, 1)}`,
        [prose(`category ${n}`, 20)],
      ]),
    ]);
    maintain('importDump', [writeText(`${folder}/dump.xml`, dump)]);
    maintain(
      'edit',
      ['-u', 'Admin', 'Main Page'],
      `${prose('welcome')}\n* [[${ARTICLES.slice(0, 5).join(']]\n* [[')}]]`,
    );
    maintain('runJobs', []);
    const pages = [...ARTICLES, ...talk].map((title) => ({
      word: markerOf(title),
      own: address('/index.php', /\/|\?title=/, title.replaceAll(' ', '_'), /$/),
    }));
    return { backend: await servers.php(MEDIAWIKI, folder, env), root: '/', pages };
  },
};

/** Installs WordPress, writes the posts that it reads from standard input, and prints their addresses. */
const FILL_BLOG = `<?php
define('WP_INSTALLING', true);
function wp_new_blog_notification() {}
function wp_install_defaults() {}
foreach (['wp-load', 'wp-admin/includes/admin', 'wp-admin/includes/upgrade'] as $file) require __DIR__ . "/site/$file.php";
$given = json_decode(stream_get_contents(STDIN), true);
wp_install('Journal', 'editor', 'editor@example.invalid', true, '', 'benchmark-password');
switch_theme('twentytwentyone');
update_option('show_avatars', 0);
$wp_rewrite->set_permalink_structure($given['permalinks']);
delete_option('rewrite_rules');
foreach (['search', 'recent-posts', 'recent-comments', 'calendar', 'archives', 'categories', 'tag_cloud', 'meta'] as $widget) {
  update_option("widget_$widget", [2 => ['title' => ''], '_multiwidget' => 1]);
  $sidebar[] = "$widget-2";
}
update_option('sidebars_widgets', ['sidebar-1' => $sidebar, 'array_version' => 3]);
foreach ($given['posts'] as $post) {
  $id = wp_insert_post($post + ['post_status' => 'publish', 'post_author' => 1, 'ping_status' => 'closed']);
  wp_set_object_terms($id, $post['category'], 'category');
  $above = 0;
  foreach ($post['comments'] as $comment) $above = wp_insert_comment($comment + ['comment_post_ID' => $id, 'comment_parent' => $above]);
  echo wp_make_link_relative(get_permalink($id)), "\\n";
}`;

const stampOf = (days: number) => dayAt(days).toISOString().slice(0, 19).replace('T', ' ');

const POSTS = range(50).map((n) => ({
  post_title: titleOf(`post ${n}`, 3),
  post_date: stampOf(n * 14),
  post_content: `${prose(`post ${n}`, 90)}\n\n${prose(`more ${n}`, 90)} ${markerOf(`post ${n}`)}`,
  category: titleOf(`category ${n % 5}`, 1),
  tags_input: [n, n * 3, n * n].map((tag) => nameOf(`tag ${tag % 20}`)),
  comments: range(n % 4).map((at) => ({
    comment_author: titleOf(`reader ${at}`),
    comment_date: stampOf(n * 14 + at + 1),
    comment_content: prose(`comment ${n} ${at}`, 25),
  })),
}));

/** Without `permalinks`, posts, days, tags and feeds are all parameters of one address. */
export const wordpress = (permalinks: string): Application => ({
  needs: {
    '/usr/share/wordpress': 'wordpress',
    '/usr/share/wordpress/wp-content/themes/twentytwentyone': 'wordpress-theme-twentytwentyone',
    mariadbd: 'mariadb-server',
    php: 'php-cli',
  },
  async install({ folder, origin, servers }) {
    const socket = `${folder}/db.sock`;
    const database = [
      '--no-defaults',
      `--datadir=${folder}/db`,
      `--user=${userInfo().username}`,
      '--innodb-log-file-size=8M',
      '--innodb-flush-log-at-trx-commit=0',
    ];
    run('mariadb-install-db', [...database, '--auth-root-authentication-method=normal', '--skip-test-db']);
    await servers.start(socket, '/usr/sbin/mariadbd', [...database, '--skip-networking', `--socket=${socket}`]);
    run('mariadb', ['--no-defaults', '-S', socket, '-u', 'root', '-e', 'CREATE DATABASE blog']);
    run('cp', ['-rL', '/usr/share/wordpress', `${folder}/site`]);
    const access = { DB_NAME: 'blog', DB_USER: 'root', DB_PASSWORD: '', DB_HOST: `localhost:${socket}` };
    const offline = { DISABLE_WP_CRON: true, AUTOMATIC_UPDATER_DISABLED: true, WP_HTTP_BLOCK_EXTERNAL: true };
    const constants = Object.entries({ ...access, ...offline, WP_HOME: origin, WP_SITEURL: origin });
    const defines = constants.map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`).join('\n');
    rmSync(`${folder}/site/wp-config.php`);
    writeText(
      `${folder}/site/wp-config.php`,
      `<?php ${defines} $table_prefix = 'wp_'; require ABSPATH . 'wp-settings.php';`,
    );
    writeText(
      `${folder}/site/wp-content/mu-plugins/offline.php`,
      `<?php add_filter('pre_http_request', fn () => new WP_Error());`,
    );
    const input = JSON.stringify({ permalinks, posts: POSTS });
    const paths = run('php', ['-d', 'display_errors=0', writeText(`${folder}/fill.php`, FILL_BLOG)], { input });
    const pages = paths
      .trim()
      .split('\n')
      .map((path, n) => ({ word: markerOf(`post ${n}`), own: address(path, /$/) }));
    return { backend: await servers.php(`${folder}/site`, folder), root: '/', pages };
  },
});
