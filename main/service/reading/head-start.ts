// For a door that knows that it will crawl, before it loads the service. So this imports as little as it can.
export { startSpareWorker as startReadingThread } from './workers.ts';
