import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { writeNotices } from '../../scripts/notices.ts';
import { library } from '../../tsup.base.ts';

const GRAMMARS = ['javascript', 'typescript', 'tsx', 'python', 'go', 'rust', 'java'];
const WASM = [
  'web-tree-sitter/web-tree-sitter.wasm',
  ...GRAMMARS.map((name) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`),
];

export default library({
  entry: {
    index: 'src/index.ts',
    mutation: 'src/mutation/index.ts',
    reporting: 'src/reporting.ts',
    upkeep: 'src/upkeep/index.ts',
  },
  async onSuccess() {
    const { resolve } = createRequire(import.meta.url);
    const files = WASM.map((file) => resolve(file));
    for (const file of files) cpSync(file, `assets/grammars/${basename(file)}`);
    writeNotices('assets/grammars/NOTICES.txt', files);
  },
});
