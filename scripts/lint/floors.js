// An ESLint rule: a folder imports from its own floor or those below, and never in a circle. See docs/architecture.md.
import { relative } from 'node:path';
import { circleThrough, importsOf, readImportGraph } from './import-graph.js';

/** One reading of the graph serves a whole run of the linter, and an editor still sees changes soon. */
const MAX_GRAPH_AGE_MS = 10_000;
let cached;

function graphOf(root, floors) {
  if (cached?.root !== root || Date.now() - cached.at > MAX_GRAPH_AGE_MS) {
    const topFolders = new Set(floors.flat().map((folder) => folder.split('/')[0]));
    cached = { root, at: Date.now(), graph: readImportGraph(root, topFolders) };
  }
  return cached.graph;
}

export const floorsRule = {
  meta: {
    schema: [{ type: 'array', items: { type: 'array', items: { type: 'string' } } }],
    messages: {
      noFloor: 'This file lies in no folder that has a floor. Move it, or add its folder to eslint.config.js.',
      upwards: '{{target}} lies on a higher floor than this file.',
      circle: 'This import is part of a circle: {{circle}}.',
    },
  },
  create: ({ cwd, filename, options: [floors], sourceCode, report }) => ({
    Program() {
      const file = relative(cwd, filename).replaceAll('\\', '/');
      const floorOf = (path) => floors.findIndex((folders) => folders.some((folder) => path.startsWith(`${folder}/`)));
      if (floorOf(file) < 0) return report({ loc: { line: 1, column: 0 }, messageId: 'noFloor' });
      for (const { target, position } of importsOf(file, sourceCode.text)) {
        const loc = sourceCode.getLocFromIndex(position);
        const circle = circleThrough(graphOf(cwd, floors), file, target)?.join(' → ');
        if (floorOf(target) > floorOf(file)) report({ loc, messageId: 'upwards', data: { target } });
        else if (circle) report({ loc, messageId: 'circle', data: { circle } });
      }
    },
  }),
};
