// Scripted edits to the real applications of ../traps/apps, made with each application's own tools.
import { markerOf, prose, titleOf, writeText } from '../traps/apps/content.ts';
import { run } from '../traps/apps/servers.ts';
import type { PlantedEdit } from './noisy-site.ts';

/** `before` runs ahead of the first crawl, and writes the text that `edit` then alters. */
export interface Script {
  before(folder: string): void;
  edit(folder: string): PlantedEdit[];
}

/** Each edit is as small as a real one can be. */
const SENTENCES = [
  ['deadline', 'Applications close at 17:00:00.', 'Applications close at 18:00:00.', '18:00:00'],
  ['visits', 'The pass is good for 10 visits.', 'The pass is good for 8 visits.', '8 visits'],
  ['account', 'Pay into account 1002345678.', 'Pay into account 1002345679.', '1002345679'],
] as const;
const LINK = ['link', 'http://forms.invalid/form-a', 'http://forms.invalid/form-b'] as const;

const changed = (name: string, path: RegExp, text: string): PlantedEdit => ({ name, change: 'changed', path, text });
const NEW_TEXT = `${prose('fresh', 40)} ${markerOf('fresh')}`;
const added = (path: RegExp): PlantedEdit => ({ name: 'new page', change: 'new', path, text: markerOf('fresh') });

function inWordPress(folder: string, code: string) {
  const script = writeText(
    `${folder}/edit.php`,
    `<?php require __DIR__ . '/site/wp-load.php'; kses_remove_filters(); ${code}`,
  );
  return run('php', ['-d', 'display_errors=0', script]);
}

/** Posts by their age, since ids are not known. */
const POSTS = "$posts = get_posts(['numberposts' => -1]);";
const slugOf = (age: number) =>
  titleOf(`post ${49 - age}`, 3)
    .toLowerCase()
    .replaceAll(' ', '-');

const wordpress: Script = {
  before(folder) {
    const texts = [
      ...SENTENCES.map(([, text]) => text),
      `See <a href="${LINK[1]}">the form</a> for the rest.`,
      '<img src="/map-old.png">',
    ];
    const updates = texts.map(
      (text, at) =>
        `wp_update_post(['ID' => $posts[${at * 7}]->ID, 'post_content' => $posts[${at * 7}]->post_content . '\n\n${text}']);`,
    );
    inWordPress(folder, POSTS + updates.join(''));
  },
  edit(folder) {
    const swaps = [...SENTENCES, [...LINK, LINK[2]], ['image', 'map-old', 'map-new', 'map-new']] as const;
    const updates = swaps.map(
      ([, old, now], at) =>
        `wp_update_post(['ID' => $posts[${at * 7}]->ID, 'post_content' => str_replace('${old}', '${now}', $posts[${at * 7}]->post_content)]);`,
    );
    const ids = inWordPress(
      folder,
      `${POSTS} ${updates.join('')} wp_delete_post($posts[40]->ID, true);
       wp_insert_comment(['comment_post_ID' => $posts[33]->ID, 'comment_author' => 'Reader', 'comment_content' => '${markerOf('comment')}']);
       $id = wp_insert_post(['post_title' => 'Fresh news', 'post_content' => '${NEW_TEXT}', 'post_status' => 'publish', 'post_author' => 1]);
       echo implode(' ', [...array_column($posts, 'ID'), $id]);`,
    ).split(' ');
    const pathOf = (age: number) => new RegExp(`/${slugOf(age)}/$|\\?p=${ids[age]}$`);
    return [
      ...swaps.map(([name, , , text], at) => changed(name, pathOf(at * 7), text)),
      changed('comment', pathOf(33), markerOf('comment')),
      { name: 'removed page', change: 'gone', path: pathOf(40), text: '' },
      added(new RegExp(`/fresh-news/$|\\?p=${ids.at(-1)}$`)),
    ];
  },
};

const wikiTexts = (side: 1 | 2) =>
  [...SENTENCES.map((sentence) => sentence[side]), `See [${LINK[side]} the form] for the rest.`].map(
    (text, at) => `${prose(`kept ${at}`)}\n\n${text}`,
  );
const wikiEdits = (pathOf: (at: number) => RegExp) =>
  [...SENTENCES, [...LINK, LINK[2]]].map(([name, , , text], at) => changed(name, pathOf(at), text));

const articleOf = (at: number) => titleOf(`article ${at}`);
const inMediaWiki = (folder: string, title: string, input: string) =>
  run('php', ['/usr/share/mediawiki/maintenance/edit.php', '-u', 'Admin', title], {
    env: { MW_CONFIG_FILE: `${folder}/LocalSettings.php` },
    input,
  });

const mediawiki: Script = {
  before: (folder) => wikiTexts(1).forEach((text, at) => inMediaWiki(folder, articleOf(at), text)),
  edit(folder) {
    inMediaWiki(folder, 'Fresh news', NEW_TEXT);
    wikiTexts(2).forEach((text, at) =>
      inMediaWiki(folder, articleOf(at), text + (at === 0 ? '\n\n* [[Fresh news]]' : '')),
    );
    return [...wikiEdits((at) => new RegExp(`[/=]${articleOf(at).replace(' ', '_')}$`)), added(/[/=]Fresh_news$/)];
  },
};

const inFossil = (folder: string, args: string[], input: string) =>
  run('fossil', ['wiki', ...args, '--mimetype', 'text/x-markdown', '-R', `${folder}/project.fossil`], {
    env: { FOSSIL_HOME: folder, USER: 'editor' },
    input,
  });
const asMarkdown = (text: string) => text.replace(/\[(\S+) (.*?)\]/, '[$2]($1)');

const fossil: Script = {
  before: (folder) =>
    wikiTexts(1).forEach((text, at) => inFossil(folder, ['create', `Page${'ABCD'[at]}`], asMarkdown(text))),
  edit(folder) {
    inFossil(folder, ['create', 'Fresh'], NEW_TEXT);
    wikiTexts(2).forEach((text, at) => inFossil(folder, ['commit', `Page${'ABCD'[at]}`], asMarkdown(text)));
    return [
      ...wikiEdits((at) => new RegExp(`/wiki\\?name=Page${'ABCD'[at]}(?:&p)?$`)),
      added(/\/wiki\?name=Fresh(?:&p)?$/),
    ];
  },
};

function commit(folder: string, files: [path: string, text: string][]) {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const head = `commit refs/heads/master\ncommitter Editor <editor@example.invalid> ${Math.floor(Date.now() / 1000)} +0000\n${data('Update')}`;
  const input = `${head}from refs/heads/master^0\n${files.map(([path, text]) => `M 644 inline ${path}\n${data(`${text}\n`)}`).join('')}`;
  run('git', ['-C', `${folder}/project.git`, 'fast-import', '--quiet'], { input });
}

const filesOf = (side: 1 | 2) =>
  SENTENCES.map((sentence): [string, string] => [`${sentence[0]}.txt`, `${prose(sentence[0], 12)}\n${sentence[side]}`]);

const cgit: Script = {
  before: (folder) => commit(folder, filesOf(1)),
  edit(folder) {
    commit(folder, [...filesOf(2), ['fresh.txt', NEW_TEXT]]);
    const pathOf = (name: string) => new RegExp(`/(?:tree|plain)/${name}\\.txt$`);
    return [...SENTENCES.map(([name, , , text]) => changed(name, pathOf(name), text)), added(pathOf('fresh'))];
  },
};

/** By the names of ../traps/apps/list.ts. */
export const scripts: Record<string, Script> = { wordpress, 'wordpress-plain': wordpress, mediawiki, fossil, cgit };
