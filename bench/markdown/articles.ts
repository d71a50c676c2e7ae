// Our text of the benchmark's articles, against the bodies that people labelled.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { convert } from '../../test/page/content/reading.ts';
import { conformanceFile, conformanceRows } from '../../test/support/conformance.ts';
import { shownText } from './scores.ts';

/** Scored apart, so that a new rule can be tuned on one and checked on the other. */
export const HALVES = ['odd rows', 'even rows'] as const;

/** Each is read by itself, with no other page of its site, and at a loopback address that says nothing of it. */
export async function* readArticles(half: (typeof HALVES)[number]) {
  for (const [at, { file, body }] of conformanceRows<{ file: string; body: string }>('articles.jsonl').entries()) {
    if (HALVES[at % 2] !== half) continue;
    const { text, markdown } = await convert(gunzipSync(readFileSync(conformanceFile(`articles/${file}`))), {
      url: 'http://127.0.0.1/page',
    });
    yield { file, wanted: body, text, markdown: shownText(markdown) };
  }
}
