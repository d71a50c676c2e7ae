// Public test collections as sites, with the measure that their baselines use.
import { readFileSync } from 'node:fs';
import { conformanceFile, conformanceRows } from '../../test/support/conformance.ts';

export interface Collection {
  name: string;
  target: number;
  /** HTML by path. */
  pages: Record<string, string>;
  queries: { text: string; relevant: Set<string> }[];
}

const escape = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function siteOf(documents: { title: string; text: string }[], firstId: number) {
  const pages = documents.map(({ title, text }, at) => [
    `/doc/${firstId + at}`,
    `<!doctype html><meta charset="utf-8"><title>${escape(title)}</title><p>${escape(text)}</p>`,
  ]);
  // The root only leads the crawler to the documents: it is not indexed, and its links have no words.
  const root = `<!doctype html><meta name="robots" content="noindex">${pages.map(([path]) => `<a href="${path}"></a>`).join('')}`;
  return { '/': root, ...Object.fromEntries(pages) };
}

export function cranfield(): Collection {
  const judgments = conformanceRows<{ query: number; doc: number; grade: number }>('cranfield/qrels.jsonl');
  const queries = conformanceRows<{ id: number; text: string }>('cranfield/queries.jsonl').map(({ id, text }) => ({
    text,
    relevant: new Set(
      judgments.filter(({ query, grade }) => query === id && grade > 0).map(({ doc }) => `/doc/${doc}`),
    ),
  }));
  return { name: 'Cranfield', target: 0.4, pages: siteOf(conformanceRows('cranfield/docs.jsonl'), 1), queries };
}

/** Every tenth question, from the one numbered `first`. A paragraph is a page, without its article's title. */
export function korquad(first = 1): Collection {
  const { data } = JSON.parse(readFileSync(conformanceFile('korquad/KorQuAD_v1.0_dev.json'), 'utf8')) as {
    data: { paragraphs: { context: string; qas: { question: string }[] }[] }[];
  };
  const paragraphs = data.flatMap((article) => article.paragraphs);
  const questions = paragraphs.flatMap(({ qas }, at) =>
    qas.map(({ question }) => ({ text: question, relevant: new Set([`/doc/${at + 1}`]) })),
  );
  const documents = paragraphs.map(({ context }) => ({ title: '', text: context }));
  return {
    name: 'KorQuAD',
    target: 0.95,
    pages: siteOf(documents, 1),
    queries: questions.filter((_, at) => at % 10 === first - 1),
  };
}

/** Binary gain. */
export function ndcgAt10(found: string[], relevant: Set<string>) {
  const gain = (hits: boolean[]) =>
    hits.slice(0, 10).reduce((sum, hit, at) => sum + Number(hit) / Math.log2(at + 2), 0);
  return gain(found.map((path) => relevant.has(path))) / gain([...relevant].map(() => true));
}
