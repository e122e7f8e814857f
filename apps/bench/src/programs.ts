import { fileURLToPath } from 'node:url';

const built = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** What a line of a case can call by name. */
export const PROGRAMS = {
  pan: built('cli/dist/pan-tools.cjs'),
  'pan-install': built('installer/dist/pan-install.cjs'),
  // As a host starts it, from the project's own installation.
  'pan-hook': '.claude/pan/pan-hook.cjs',
  library: built('bench/dist/library.js'),
  'static-rules': built('bench/dist/static-rules.cjs'),
};
