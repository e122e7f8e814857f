import { JAVASCRIPT, packagesUsing } from '../javascript.ts';
import type { Runner } from '../runner.ts';

export const mocha: Runner = {
  name: 'mocha',
  files: JAVASCRIPT,
  descends: false,
  starts: ([program = '']) => /^(?:_|ts-)?mocha$/.test(program),
  discover: (files) => packagesUsing('mocha', 'mocha', files),
};
