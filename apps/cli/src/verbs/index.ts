import type { Verb } from '../verb.ts';

/** Every verb, in the order that help lists them. Parsing, help and the reference all derive from this table. */
export const verbs: readonly Verb[] = [];
