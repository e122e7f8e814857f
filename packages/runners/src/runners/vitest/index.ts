import { JAVASCRIPT, packagesUsing } from '../javascript.ts';
import type { Runner } from '../runner.ts';

export const vitest: Runner = {
  name: 'vitest',
  files: JAVASCRIPT,
  descends: true,
  starts: ([program, verb = '']) => program === 'vitest' && !/^(?:bench|list|init|typecheck|--version)$/.test(verb),
  discover: (files) => packagesUsing('vitest', 'vitest run', files),
};
