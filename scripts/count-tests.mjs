// Usage: count-tests.mjs <folder> <step>...  Each step left <step>.status there, and <step>.json if vitest ran.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder, ...steps] = process.argv.slice(2);
let passed = 0;
let failed = 0;
for (const step of steps) {
  const file = join(folder, `${step}.json`);
  const { numPassedTests = 0, numFailedTests = 0 } = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  const status = Number(readFileSync(join(folder, `${step}.status`), 'utf8'));
  passed += numPassedTests;
  failed += Math.max(numFailedTests, status === 0 ? 0 : 1);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
