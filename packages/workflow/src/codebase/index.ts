export { type DocReport, lintDocs } from '../docs/lint.ts';
export { Codebase } from './codebase.ts';
export { analyzeImports, type Coupling } from './coupling.ts';
export { type CodebaseSize, estimateSize } from './size.ts';
