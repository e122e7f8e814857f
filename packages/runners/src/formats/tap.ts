import { resolve } from 'node:path';
import type { FinalResults, Parser, Result } from 'tap-parser';
import { isFile } from '../disk.ts';
import type { Report } from '../run/report.ts';

interface Document {
  report: Report;
  cwd: string;
  defaultFile: string;
  hasHeadings: boolean;
}

const STRUCTURE = /^\s*(?:(?:not )?ok(?: |$)|1\.\.\d+|TAP version \d+$|Bail out!)/;
const PLAN = /^1\.\.\d/;
const SAYS_FAILED = /^# fail +[1-9]/;
const MAX_MEGABYTES = 50;
const MAX_DEPTH = 100;
const TOO_DEEP = ' '.repeat(4 * (MAX_DEPTH + 1));
// The parser stops for good at a line that holds one of these.
const LINE_BREAK = /[\r\u2028\u2029]/g;
const MAX_DIAGNOSTICS = 100;

/** Picks the TAP out of a command's output, which may hold several documents and any amount of other text. */
export class TapReader {
  readonly #documents: string[][] = [[]];
  #size = 0;
  #sinceStructure = 0;
  #planned: number | undefined;
  #points = 0;
  #refusal: string | undefined;

  read(line: string): void {
    const isStructure = STRUCTURE.test(line);
    const isTrailing = this.#sinceStructure++ >= MAX_DIAGNOSTICS;
    if (!isStructure && !/^\s*# Subtest/.test(line) && (isTrailing || !/^(?:#| {2})/.test(line))) return;
    this.#size += line.length;
    if (this.#size > MAX_MEGABYTES * 1e6) this.#refusal = `longer than ${MAX_MEGABYTES} MB`;
    if (isStructure && line.startsWith(TOO_DEEP)) this.#refusal = `nested more than ${MAX_DEPTH} deep`;
    if (this.#refusal || line.startsWith(TOO_DEEP)) return;
    if (isStructure) this.#sinceStructure = 0;
    const isComplete = this.#planned !== undefined && this.#points >= this.#planned;
    if (line.startsWith('TAP version') || (isComplete && /^(?:1\.\.|(?:not )?ok 1\b)/.test(line))) {
      this.#documents.push([]);
      [this.#planned, this.#points] = [undefined, 0];
    }
    if (PLAN.test(line)) this.#planned = Number.parseInt(line.slice(3), 10);
    if (/^(?:not )?ok\b/.test(line)) this.#points++;
    this.#documents.at(-1)?.push(line.replace(LINE_BREAK, ' '));
  }

  async report(report: Report, cwd: string, defaultFile: string): Promise<void> {
    if (this.#refusal) return report.problem('crashed', `The TAP stream was not read: it is ${this.#refusal}.`);
    // A lone `ok` is a word like any other.
    const documents = this.#documents.filter((lines) =>
      lines.some((line) => /^(?:TAP version|1\.\.\d|(?:not )?ok \d)/.test(line)),
    );
    if (documents.length === 0) return;
    const { Parser } = await import('tap-parser');

    for (const lines of documents) {
      report.heard++;
      const hasHeadings = lines[0] === 'TAP version 13' && /^# (?!Subtest)/.test(lines[1] ?? '');
      const [parser, earlier] = [new Parser(), report.tests.length];
      listen(parser, [], { report, cwd, defaultFile, hasHeadings });
      parser.end(`${lines.join('\n')}\n`);
      if (!lines.some((line) => PLAN.test(line))) report.problem('ended_early', 'The TAP stream has no plan.');
      if (lines.some((line) => SAYS_FAILED.test(line))) report.expectFailure(earlier, 'The TAP stream');
    }
  }
}

function listen(parser: Parser, above: string[], document: Document): void {
  const { report, cwd, defaultFile, hasHeadings } = document;
  let heading: string[] = [];
  parser.on('child', (child: Parser) => listen(child, [...above, child.name], document));
  parser.on('complete', ({ bailout, plan, count }: FinalResults) => {
    if (bailout) report.problem('ended_early', 'The TAP stream bailed out.');
    else if ((plan.end ?? count) !== count)
      report.problem('ended_early', `The TAP stream has ${count} tests where its plan has ${plan.end}.`);
  });
  // tape names a test in a comment, and gives each of its assertions a line.
  parser.on('comment', (comment: string) => {
    if (/^# (?!Subtest)\S/.test(comment) && hasHeadings) heading = [comment.slice(2).trim()];
  });
  parser.on('assert', (point: Result) => {
    const [first = '', ...rest] = [...above, ...heading, point.name || `test ${point.id}`];
    const isNamedFile = rest.length > 0 && isFile(resolve(cwd, first));
    report.test({
      file: isNamedFile ? resolve(cwd, first) : defaultFile,
      titles: isNamedFile ? rest : [first, ...rest],
      status: point.todo ? 'todo' : point.skip && point.ok ? 'skipped' : point.ok ? 'passed' : 'failed',
      failure: { kind: 'assertion', message: `${point.diag?.message ?? point.diag?.error ?? point.name}` },
    });
  });
}
