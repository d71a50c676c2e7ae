export { checkRules } from './input/checks.ts';
