import type { AnyNode, AssignmentExpression, CallExpression } from 'acorn';
import { MAX_RELOAD_DELAY_SECONDS } from '../limits.ts';
import { parseSmallScript } from './parse-script.ts';
import { nameOf, Strings, UNKNOWN } from './strings.ts';

/** What a page's inline scripts do by themselves as it loads. */
export interface LoadEffects {
  /** `isCertain` is false under a condition, as for a choice by language or a frame buster. */
  moves: { href: string; isCertain: boolean }[];
  /** In the form of Set-Cookie. */
  cookies: string[];
  /** The messages of the alerts that are certain to be shown. */
  alerts: string[];
}

const MAX_STEPS = 20_000;
const MAX_DEPTH = 100;
/** Timers that are given their code as a string, which may set such a timer again. */
const MAX_CODE_STRINGS = 10;
const MAX_EFFECTS = 20;
const BRANCHES = /^(?:If|Switch|For|ForIn|ForOf|While)Statement$|^(?:Conditional|Logical)Expression$|^CatchClause$/;
const LOAD_EVENT = /^(?:load|DOMContentLoaded|pageshow)$/;
const READY_CALL = /^(?:\$|jQuery|requestAnimationFrame)$|\.ready$/;

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === 'string';

/** Reads the scripts without running them. What waits for a click, or needs computing, has no effect. */
export function loadEffectsOf(scripts: string[], url: string): LoadEffects {
  const reader = new ScriptReader(new URL(url));
  for (const script of scripts) reader.read(script, true);
  return {
    moves: reader.moves.slice(0, MAX_EFFECTS),
    cookies: reader.cookies.slice(0, MAX_EFFECTS),
    alerts: reader.alerts.slice(0, MAX_EFFECTS),
  };
}

class ScriptReader implements LoadEffects {
  readonly moves: LoadEffects['moves'] = [];
  readonly cookies: string[] = [];
  readonly alerts: string[] = [];
  private readonly strings: Strings;
  private readonly functions = new Map<string, AnyNode>();
  private readonly calling = new Set<AnyNode>();
  private steps = 0;
  private depth = 0;
  private codeStrings = 0;
  /** The function that is being read may have returned by now. */
  private mayHaveReturned = false;

  constructor(private readonly url: URL) {
    this.strings = new Strings(url);
  }

  read(script: string, isCertain: boolean): void {
    const program = parseSmallScript(script);
    if (program) this.visit(program, isCertain);
    this.mayHaveReturned = false;
  }

  private visit(node: AnyNode, certainSoFar: boolean): void {
    if (++this.steps > MAX_STEPS || this.depth >= MAX_DEPTH || /Function|Class/.test(node.type)) return;
    this.depth++;
    const isCertain = certainSoFar && !this.mayHaveReturned && !BRANCHES.test(node.type);
    const children = Object.values(node).flat().filter(isNode);
    for (const child of children)
      if (child.type === 'FunctionDeclaration' && child.id) this.functions.set(child.id.name, child);
    for (const child of children) this.visit(child, isCertain);

    if (node.type === 'ReturnStatement') this.mayHaveReturned = true;
    else if (node.type === 'VariableDeclarator' && node.init) this.bind(nameOf(node.id), node.init, isCertain);
    else if (node.type === 'AssignmentExpression') this.assign(node, isCertain);
    else if (node.type === 'CallExpression') this.call(node, isCertain);
    this.depth--;
  }

  private bind(name: string, value: AnyNode, isCertain: boolean): void {
    if (/Function/.test(value.type)) this.functions.set(name, value);
    else this.strings.set(name, isCertain || !this.strings.has(name) ? this.strings.valueOf(value) : UNKNOWN);
  }

  private assign({ left, operator, right }: AssignmentExpression, isCertain: boolean): void {
    const name = nameOf(left);
    if (operator !== '=') this.strings.set(name, UNKNOWN);
    else if (name === 'location' || name === 'location.href') this.move(this.strings.valueOf(right), isCertain);
    else if (name === 'cookie' && left.type === 'MemberExpression') this.setCookie(this.strings.valueOf(right));
    else if (name === 'onload') this.enter(right, [], isCertain);
    else this.bind(name, right, isCertain);
  }

  private call({ callee, arguments: given }: CallExpression, isCertain: boolean): void {
    const name = nameOf(callee);
    const values = given.map((argument) => this.strings.valueOf(argument));
    const [first = UNKNOWN, second = ''] = values;
    if (name === 'location.replace' || name === 'location.assign') this.move(first, isCertain);
    else if (name === 'location.reload' || (name === 'history.go' && first === '0'))
      this.move(this.url.href, isCertain);
    else if (name === 'alert' && isCertain) this.alerts.push(first);
    else if (name === 'setTimeout' || name === 'setInterval') {
      if (Number(second) > MAX_RELOAD_DELAY_SECONDS * 1000) return;
      if (first.includes(UNKNOWN)) this.enter(given[0], [], isCertain);
      else if (++this.codeStrings <= MAX_CODE_STRINGS) this.read(first, isCertain);
    } else if (/(?:^|\.)(?:addEventListener|on)$/.test(name)) {
      if (LOAD_EVENT.test(first)) this.enter(given[1], [], isCertain);
    } else if (READY_CALL.test(name)) this.enter(given[0], [], isCertain);
    else this.enter(callee, values, isCertain);
  }

  /** Reads the body of a function, which is given in place or by its name. */
  private enter(node: AnyNode | undefined, values: string[], isCertain: boolean): void {
    const called = node && (this.functions.get(nameOf(node)) ?? node);
    if (!called || !('params' in called) || this.calling.has(called)) return;
    called.params.forEach((parameter, index) => this.strings.set(nameOf(parameter), values[index] ?? UNKNOWN));
    const { mayHaveReturned } = this;
    this.calling.add(called);
    this.visit(called.body, isCertain);
    this.calling.delete(called);
    this.mayHaveReturned = mayHaveReturned;
  }

  private move(href: string, isCertain: boolean): void {
    // `location = '#top'` loads nothing.
    if (!href.includes(UNKNOWN) && !href.startsWith('#')) this.moves.push({ href, isCertain });
  }

  /** A computed `expires` is left out. A cookie whose value is computed, as a bot challenge's is, is not set. */
  private setCookie(written: string): void {
    const parts = written.split(';');
    if (!parts[0]?.includes(UNKNOWN)) this.cookies.push(parts.filter((part) => !part.includes(UNKNOWN)).join(';'));
  }
}
