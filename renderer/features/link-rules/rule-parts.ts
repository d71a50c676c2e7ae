export interface RuleParts {
  pages: string;
  call: string;
  address: string;
}

/** Of a rule in its saved spelling, whose address has no space but after POST and before the body. */
export function partsOf(rule: string): RuleParts {
  const [, pages = '', call = rule, address = ''] = /^(\S+) (.*\)) -> (.*)$/.exec(rule) ?? [];
  return { pages, call, address };
}

export const ruleOf = ({ pages, call, address }: RuleParts): string =>
  `${pages.trim()} ${call.trim()} -> ${address.replace(/\s*\n\s*/g, '').trim()}`;
