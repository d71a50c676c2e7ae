import { rounded, type Cost } from '../support/timed.ts';

const STEPS = 10;

/** Prints what each tenth of a crawl costs, which shows where time and memory bend. */
export class Growth {
  private readonly pages: number;
  private step = 1;
  private last = { fetched: 0, seconds: 0, cpuSeconds: 0 };

  constructor(pages: number) {
    this.pages = pages;
  }

  note(fetched: number, cost: Cost) {
    if (fetched < (this.step * this.pages) / STEPS) return;
    const pages = fetched - this.last.fetched;
    const rate = Math.round(pages / (cost.seconds - this.last.seconds));
    const cpuMs = rounded(((cost.cpuSeconds - this.last.cpuSeconds) * 1000) / pages, 2);
    console.log(
      `To page ${fetched}: ${rate} pages a second, ${cpuMs} ms of CPU each, peak ${Math.round(cost.peakMb)} MB`,
    );
    this.last = { fetched, ...cost };
    this.step = Math.floor((fetched * STEPS) / this.pages) + 1;
  }

  end({ seconds, peakMb }: Cost) {
    console.log(`From there to the end: ${Math.round(seconds - this.last.seconds)} s, peak ${Math.round(peakMb)} MB`);
  }
}
