import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { print, run } from './script.ts';

const PAN = fileURLToPath(new URL('../../cli/dist/pan-tools.cjs', import.meta.url));
const RESPONSES = 500;
const TOOL_OUTPUT = 'x'.repeat(10_000);

run(async () => {
  const sessions = Number(process.argv[2] ?? 100);
  const root = mkdtempSync(join(tmpdir(), 'pan-bench-'));
  try {
    const folder = join(root, '.claude/projects', root.replace(/[^a-zA-Z0-9]/g, '-'));
    for (const path of [folder, join(root, '.planning')]) mkdirSync(path, { recursive: true });
    for (let session = 0; session < sessions; session++) writeTranscript(join(folder, `${session}.jsonl`), root);
    for (const label of ['first', 'again']) {
      const started = performance.now();
      const output = execFileSync(process.execPath, [PAN, 'cost', 'report'], { cwd: root, env: { HOME: root } });
      const { requests } = JSON.parse(String(output)).total;
      print(`${label}: ${sessions} sessions, ${requests} responses, ${Math.round(performance.now() - started)} ms`);
    }
  } finally {
    rmSync(root, { recursive: true });
  }
});

function writeTranscript(file: string, cwd: string): void {
  const timestamp = new Date(Date.now() - 3_600_000);
  const usage = { input_tokens: 10, output_tokens: 200, cache_read_input_tokens: 50_000 };
  const lines = Array.from({ length: RESPONSES }, (_, id) => [
    { type: 'assistant', timestamp, cwd, message: { id, model: 'claude-opus-5-6', usage } },
    { type: 'user', timestamp, cwd, message: { content: [{ type: 'tool_result', content: TOOL_OUTPUT }] } },
  ]);
  writeFileSync(
    file,
    lines
      .flat()
      .map((line) => JSON.stringify(line))
      .join('\n'),
  );
  utimesSync(file, timestamp, timestamp);
}
