// Lets the command line start a reading thread before it loads the service. Keep its imports light.
export { startSpareWorker as startReadingThread } from './workers.ts';
