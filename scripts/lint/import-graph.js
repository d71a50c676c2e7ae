// The import graph of the source, and the circles in it. Type imports count: they tie two files together just as much.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';

/** The project's files that a file imports, with where each import stands. Paths are from the root, with slashes. */
export function importsOf(file, text) {
  return ts
    .preProcessFile(text, true, true)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName, pos }) => ({ target: posix.join(posix.dirname(file), fileName), position: pos }));
}

/**
 * The two edges that an import makes. One joins the sibling files or folders that hold its ends, which finds circles of
 * files and of whole folders. The other joins the folders that its ends lie in directly, which finds a folder whose own
 * files both import a subfolder and are imported by it.
 */
function edgesOf(file, target) {
  const [from, to] = [file.split('/'), target.split('/')];
  const depth = from.findIndex((name, i) => name !== to[i]) + 1;
  return [
    [from.slice(0, depth).join('/'), to.slice(0, depth).join('/')],
    [`${posix.dirname(file)}/*`, `${posix.dirname(target)}/*`],
  ].filter(([one, other]) => one !== other);
}

export function readImportGraph(root, folders) {
  const graph = new Map();
  for (const folder of folders) {
    for (const name of readdirSync(join(root, folder), { recursive: true }).filter((name) => /\.tsx?$/.test(name))) {
      const file = posix.join(folder, name.replaceAll('\\', '/'));
      for (const { target } of importsOf(file, readFileSync(join(root, file), 'utf8')))
        for (const [from, to] of edgesOf(file, target)) graph.set(from, (graph.get(from) ?? new Set()).add(to));
    }
  }
  return graph;
}

/** A shortest circle that this import is part of, from its start back to its start. */
export function circleThrough(graph, file, target) {
  for (const [from, to] of edgesOf(file, target)) {
    // A Map iterates over what is added meanwhile, which makes it the queue of a breadth-first search.
    const paths = new Map([[to, [from, to]]]);
    for (const [node, path] of paths) {
      if (node === from) return path;
      for (const next of graph.get(node) ?? []) if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return undefined;
}
