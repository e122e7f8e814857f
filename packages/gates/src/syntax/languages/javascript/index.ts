import { pathOf } from '../../chain.ts';
import { nameOf, statementsOf } from '../../structure.ts';
import type { Language } from '../../types.ts';
import { declarations } from './declarations.ts';
import { imports } from './imports.ts';
import { withoutTypes } from './repair.ts';
import { tests } from './tests.ts';

const ODD = '{ blanked: Symbol() }';

export const javascript: Language = {
  name: 'javascript',
  extensions: /\.([cm]?[jt]s|[jt]sx)$/,
  grammar: (path) => (path.endsWith('.tsx') ? 'tsx' : path.endsWith('ts') ? 'typescript' : 'javascript'),
  repair: withoutTypes,
  hasTests: /\b[xf]?(test|it|describe|suite|specify)\s*[.([]|node:test|vitest/,
  testStart: /(await )?(test|it)[.(]/,
  groupStart: /describe\(/,
  stringOrComment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`/g,
  tests,
  declarations,
  imports,
  hooks: /^(before|after)(Each|All)?$|^(setup|teardown|mochaHooks)$/,
  inFileTests: {
    hint: /import\.meta\.vitest/,
    find: ({ root }) =>
      root.parts.filter((node) => node.kind === 'if' && node.field('condition')?.bare.text === 'import.meta.vitest'),
  },
  blankBody(fn, style) {
    if (nameOf(fn) !== 'constructor') return style === 'odd' ? `{ return ${ODD}; }` : '{}';
    const callsSuper = statementsOf(fn.field('body')).some((statement) => pathOf(statement) === 'super');
    return callsSuper ? '{ super(); }' : '{}';
  },
  oddValue: `(${ODD})`,
};
