// An entry of its own, so that reading the ledger does not load a YAML parser.
export { hasVerdict, parseVerdict } from './parse.ts';
