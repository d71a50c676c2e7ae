import type { ReactElement } from 'react';
import { UrlLink } from '../../ui/UrlLink.tsx';
import { t } from './text.ts';

const ROW_HEIGHT = 26;
const letter = (index: number): string => String.fromCharCode(65 + (index % 26));

/** Draws A, B, C, A: arrows down through the pages, and one from the last back up to the first. */
export function Cycle({ cycle }: { cycle: string[] }): ReactElement {
  const pages = cycle.slice(0, -1);
  const middle = (index: number): number => index * ROW_HEIGHT + ROW_HEIGHT / 2;
  const [top, bottom] = pages.length > 1 ? [middle(0), middle(pages.length - 1)] : [middle(0) - 5, middle(0) + 5];
  return (
    <section>
      <h3>{t('cycle')}</h3>
      <div className="cycle">
        <svg
          width={44}
          height={pages.length * ROW_HEIGHT}
          role="img"
          aria-label={[...pages.keys(), 0].map(letter).join(' → ')}
        >
          <path d={`M22 ${bottom}H11q-5 0 -5 -5V${top + 5}q0 -5 5 -5H21m-4 -3.5l4 3.5l-4 3.5`} />
          <path d={`M32 ${middle(0)}V${middle(pages.length - 1)}`} />
          {pages.map((url, index) => (
            <g key={url} transform={`translate(32 ${middle(index)})`}>
              {index > 0 && <path d="M-3 -13l3 3.5l3 -3.5" />}
              <circle r={9} />
              <text dy="0.35em">{letter(index)}</text>
            </g>
          ))}
        </svg>
        <ol className="lines grow">
          {pages.map((url) => (
            <li key={url} style={{ height: ROW_HEIGHT }}>
              <UrlLink url={url} />
            </li>
          ))}
        </ol>
      </div>
      <p className="note">{t('cycleHint')}</p>
    </section>
  );
}
