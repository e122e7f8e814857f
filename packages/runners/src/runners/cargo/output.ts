import { basename, resolve } from 'node:path';
import { objectIn } from '@pan/store';
import { type Report, WHOLE_FILE } from '../../run/report.ts';
import { Libtest } from './libtest.ts';
import { modulesOf, placeOf } from './modules.ts';

interface Message {
  reason: string;
  executable?: string | null;
  target?: { src_path: string };
  profile?: { test: boolean };
  message?: { level: string; rendered: string; spans: Span[] };
  success?: boolean;
}

interface Span {
  file_name: string;
  line_start: number;
  is_primary: boolean;
  expansion: { span: Span } | null;
}

// A binary that exits can leave its last line unfinished, and cargo goes on in that same line.
const NEXT_BINARY = / {3}(?:Running .*[/\\]([^/\\)]+)\)?|(Doc-tests) \S+)$/;

/** Reads `cargo test --message-format=json`: messages about the build, then the text of each test binary. */
export class CargoOutput {
  isBuilt = false;
  readonly errors = new Set<string>();
  readonly positions = new Set<string>();
  readonly #roots = new Map<string, string>();
  /** `root` is the crate's first file, and is missing for doctests. */
  readonly #binaries: { root: string | undefined; output: Libtest }[] = [];

  read(line: string): string | undefined {
    const message = !this.isBuilt && line.startsWith('{"reason"') ? objectIn<Message>(line) : undefined;
    if (message) return this.#readMessage(message);
    const [, binary, docs] = NEXT_BINARY.exec(line.slice(-2000)) ?? [];
    const root = this.#roots.get(binary ?? '');
    if (root || docs) this.#binaries.push({ root, output: new Libtest() });
    else this.#binaries.at(-1)?.output.read(line);
    return line;
  }

  /** `home` is the workspace's root. */
  report(report: Report, home: string): void {
    for (const { root, output } of this.#binaries) {
      const earlier = report.tests.length;
      if (root === undefined) reportDoctests(output, report, home);
      else reportBinary(output, report, root);
      if (!output.isComplete)
        report.problem('ended_early', 'The test binary exited before its tests had finished.', root);
      if (output.hasFailed) report.expectFailure(earlier, 'Cargo');
    }
    const started = new Set(this.#binaries.map(({ root }) => root));
    for (const root of this.isBuilt ? this.#roots.values() : [])
      if (!started.has(root)) report.problem('ended_early', 'Cargo ended before it had run these tests.', root);
  }

  #readMessage({ reason, executable, target, profile, message, success }: Message): string | undefined {
    if (reason === 'build-finished') this.isBuilt = success === true;
    if (executable && target && profile?.test) this.#roots.set(basename(executable), target.src_path);
    if (message?.level !== 'error') return undefined;
    this.errors.add(message.rendered);
    // An error inside a macro is charged to the place that calls it.
    const outermost = (span: Span): Span => (span.expansion ? outermost(span.expansion.span) : span);
    for (const span of message.spans.filter(({ is_primary }) => is_primary).map(outermost))
      this.positions.add(`${span.file_name}:${span.line_start}`);
    return message.rendered;
  }
}

function reportBinary(output: Libtest, report: Report, root: string): void {
  const modules = modulesOf(root);
  for (const [name, status] of output.statuses) {
    report.test({ ...placeOf(name.replace(/ - should panic$/, ''), modules), status, failure: output.failureOf(name) });
  }
  if (output.hasHarness) return;
  const failure = { kind: 'error', message: 'The test program failed.' } as const;
  report.test({ file: root, titles: [WHOLE_FILE], status: output.hasFailed ? 'failed' : 'passed', failure });
}

/** Rust names a doctest by its line, which any edit shifts. Here it is counted within the item that it documents. */
function reportDoctests(output: Libtest, report: Report, home: string): void {
  const doctests = [...output.statuses].map(([name, status]) => {
    const [, file = '', item = '', line, mode] = /^(.+?) - (.*?) ?\(line (\d+)\)(?: - (.+))?$/.exec(name) ?? [];
    return {
      name,
      file,
      item,
      line: Number(line),
      status: mode === 'compile' && status === 'passed' ? ('skipped' as const) : status,
    };
  });
  const counts = new Map<string, number>();
  for (const { name, file, item, line, status } of doctests.toSorted((a, b) => a.line - b.line)) {
    const count = (counts.get(`${file} ${item}`) ?? 0) + 1;
    counts.set(`${file} ${item}`, count);
    report.test({
      file: resolve(home, file),
      titles: [item, `doctest ${count}`].filter(Boolean),
      status,
      line,
      failure: output.failureOf(name),
    });
  }
}
