import { JAVASCRIPT, packagesUsing } from '../javascript.ts';
import type { Runner } from '../runner.ts';

export const jest: Runner = {
  name: 'jest',
  files: JAVASCRIPT,
  descends: true,
  starts: ([program]) => program === 'jest',
  discover: (files) => packagesUsing('jest', 'jest', files),
};
