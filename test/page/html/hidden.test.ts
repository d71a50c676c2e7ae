import { expect, test } from 'vitest';
import { parse } from '../tasks.ts';

const SHEET = '<link rel=stylesheet href=site.css>';
const hiddenIn = (html: string) => parse(html).runs.find((run) => run.text.includes('X'))?.hidden;

test.each([
  '<p style="color:#FFF">X',
  '<body bgcolor=000000><font color=black>X',
  '<div style="background:rgb(10, 20, 30)"><p><span style="color:#0b141e">X',
  '<p style="color:transparent">X',
  '<p style="position:absolute; left:-9999px"><b>X',
  '<p style="text-indent:-999em">X',
  '<p style="font-size:1px !important">X',
  '<p style="font:0/0 a">X',
  '<p style="opacity:0">X',
  '<style>/* a */ h1, p.seo { color: white }</style><p class="a seo">X',
  '<p id=k>X</p><style>#k{font-size:0}</style>',
  '<style>body{background-color:#eee} .k{color:#eee}</style><body><p class=k>X',
  `${SHEET}<p class=k style="color:#fff;background:#fff">X`,
])('%s is concealed', (html) => expect(hiddenIn(html)).toBe('concealed'));

test.each([
  '<div hidden><p>X',
  '<p style="DISPLAY : none">X',
  '<p style="visibility:hidden">X',
  '<p style="/* until clicked */ display:none">X',
  '<style><!-- .a::after{content:"}/*"} .b{display:none} --></style><p class=b>X',
  '<p style="max-height:0;overflow:hidden">X',
  '<style>.tab{display:none} .tab.on{display:block}</style><p class=tab>X',
  '<span class=sr-only>X',
  '<a class=skip-link href=#main style="position:absolute;left:-9999px">X',
  '<p style="position:absolute;left:-9999px;width:1px;height:1px;overflow:hidden">X',
  '<p style="clip:rect(0, 0, 0, 0)">X',
])('%s is collapsed', (html) => expect(hiddenIn(html)).toBe('collapsed'));

test.each([
  '<details><summary>more</summary>X</details>',
  '<p hidden>a<p>X',
  '<ul><li hidden><b>a<li>X',
  '<img hidden>X',
  '<p aria-hidden=true>X',
  '<div style="background:#003"><p style="color:#fff">X',
  '<div style="background:url(a.png);color:#fff">X',
  '<div style="font-size:0"><p style="font-size:14px">X',
  '<p style="font-size:0.8em;left:-9999px;margin-left:-20px">X',
  '<p style="opacity:0;transition:opacity 1s">X',
  '<body style="display:none">X',
  '<style>.tab.on{display:block} .tab{display:none}</style><p class="tab on">X',
  '<style>@media print{.a{display:none}} .b .a{display:none}</style><p class=a>X',
  '<style media=print>p{display:none}</style><p>X',
  '<style>.a > .b{background:navy}</style><div class=a><div class=b><p style="color:#fff">X',
  '<style>body{background:#000} a:link{color:#fff}</style><body><a href=1>X',
  `${SHEET}<body><div class=hero><p style="color:#fff">X`,
])('%s is shown', (html) => expect(hiddenIn(html)).toBe(false));
