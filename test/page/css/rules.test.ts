import { expect, test } from 'vitest';
import { addressesInCss } from '../../../main/page/css/assets.ts';
import { parseRules, parseStyleAttribute } from '../../../main/page/css/rules.ts';

test('a sheet gives the rules that bear on whether text can be seen', () => {
  const css = `@import "a.css"; h1, .Big { COLOR: Red !important; border: 0 } p { border: 0 }
    @media print { nav { display: /* never */ none } }`;

  expect(parseRules(css)).toEqual([
    { selectors: ['h1', '.Big'], declarations: { color: 'red' }, isNested: false },
    { selectors: ['nav'], declarations: { display: 'none' }, isNested: true },
  ]);
});

test('a semicolon in a string or a URL ends no declaration', () => {
  expect(parseStyleAttribute('content: ";display:none;"; background: url(a;opacity:0;b)')).toEqual({
    background: 'image',
  });
});

test.each(['a{', '{', '}', '(', 'a(', '[', '@media{', 'url(', 'url("', '"', '/*', '/**/', '\\', ';', 'a{top:0}'])(
  'a megabyte of %s neither hangs nor overflows the stack',
  (unit) => {
    const css = `b{color:red;c:url(first.png)} ${unit.repeat(2 ** 20 / unit.length)}`;

    expect(parseRules(css)[0]?.declarations.color).toBe('red');
    expect(parseStyleAttribute(`color:red;${css}`).color).toBe('red');
    expect(addressesInCss(css)[0]).toBe('first.png');
  },
);
