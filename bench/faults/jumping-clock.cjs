// Preloaded into a crawl: sets the calendar clock a day forward, then two days back, and so on, five times a second.
let offset = 0;
let jumps = 0;
const shifted = () => RealDate.now() + offset;
const RealDate = Date;

globalThis.Date = new Proxy(RealDate, {
  construct: (_, given) => new RealDate(...(given.length > 0 ? given : [shifted()])),
  get: (target, name) => (name === 'now' ? shifted : target[name]),
});
setInterval(() => (offset += (jumps++ % 2 === 0 ? 1 : -2) * 86_400_000), 200).unref();
