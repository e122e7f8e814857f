import { go } from './go.ts';
import { gradle, maven } from './java.ts';
import { jest, mocha, vitest } from './javascript.ts';
import { pytest } from './python.ts';
import { rustApart, rustInline } from './rust.ts';

/** Every case runs in each of these. */
export const LANGUAGES = {
  vitest,
  pytest,
  go,
  'cargo, with tests in the source': rustInline,
  'cargo, with tests apart': rustApart,
  maven,
};

/** These share a language with one above, and run the cases that depend most on the runner. */
export const FURTHER_RUNNERS = { jest, mocha, gradle };
