// The entry of a reading thread, built to dist/read-thread.js.
export { readBody as default } from './read-body.ts';
