export { Readers } from './queries/readers.ts';
