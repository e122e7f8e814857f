// The GitHub Action's step: one check, shown as a log, as annotations and as the job's summary.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { formatReport } from '../packages/gates/dist/index.js';

const { PAN_BASE, PAN_LABELLER_PERMISSION, GITHUB_STEP_SUMMARY } = process.env;
const pan = fileURLToPath(new URL('../apps/cli/dist/pan-tools.cjs', import.meta.url));
// GitHub reports the maintain role as write, and triage, which may also label, as read.
const accept = ['admin', 'write'].includes(PAN_LABELLER_PERMISSION) ? ['--accept=.'] : [];
const base = PAN_BASE ? [`--base=${PAN_BASE}`] : [];

// Nothing that a test is called, or prints, may pass for a workflow command.
const resume = randomUUID();
console.log(`::stop-commands::${resume}`);
const { status, stdout } = spawnSync(process.execPath, [pan, 'check', ...base, ...accept], {
  stdio: ['ignore', 'pipe', 'inherit'],
  maxBuffer: Infinity,
});
const report = JSON.parse(stdout);
if (!report.error) console.log(formatReport(report, 'text', { color: true }));
console.log(`::${resume}::`);

const failure = { version: 1, ok: false, reasons: [report.error], warnings: [], accepted: [], facts: {} };
console.log(formatReport(report.error ? failure : report, 'github'));
if (!report.error) appendFileSync(GITHUB_STEP_SUMMARY, `${formatReport(report, 'markdown')}\n`);
process.exitCode = status;
