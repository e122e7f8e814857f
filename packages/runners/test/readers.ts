import { readFileSync, rmSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { createFolder } from '@pan/fixtures';
import { watchJunitFiles } from '../src/formats/junit-files.ts';
import { TapReader } from '../src/formats/tap.ts';
import { forEachLine } from '../src/process/lines.ts';
import { Channel } from '../src/run/channel.ts';
import { Report } from '../src/run/report.ts';
import { CargoOutput } from '../src/runners/cargo/output.ts';
import { go } from '../src/runners/go/index.ts';
import { gradle } from '../src/runners/gradle/index.ts';
import { maven } from '../src/runners/maven/index.ts';

// Starting a process for each of thousands of damaged outputs would take too long, so these feed the readers directly.
// In each recording one test fails, named `wrong`. Paths were changed to /project, and Surefire's properties left out.

const recorded = (name) => readFileSync(new URL(`recorded/${name}`, import.meta.url), 'utf8');

async function play(text, onLine) {
  const stream = new PassThrough({ encoding: 'utf8' }).end(text);
  const lines = [];
  forEachLine(stream, (line) => lines.push(line));
  await new Promise((done) => stream.on('close', done));
  for (const line of lines) onLine(line);
  return 0;
}

function drive({ driver }, argv, exec, { root }, report) {
  return driver.run({ root, cwd: root, temp: root, argv, only: undefined, report, exec });
}

const inJava = (runner, argv, results) => (project, report, printed, written) =>
  drive(runner, argv, (_, onLine) => project.write({ [results]: written }) && play(printed, onLine), project, report);
const inMaven = inJava(maven, ['mvn', 'test'], 'target/surefire-reports/TEST-shop.ATest.xml');
const inGradle = inJava(gradle, ['gradle', 'test'], 'events');

/** By the recording that they are given in a damaged form. Every program is taken to exit with 0. */
const READERS = {
  'go.jsonl': (text, project, report) => {
    const listing = `example.com/shop\t${project.root}\tshop_test.go`;
    return drive(
      go,
      ['go', 'test'],
      ([, verb], onLine) => play(verb === 'list' ? listing : text, onLine),
      project,
      report,
    );
  },
  'cargo.txt': async (text, { root }, report) => {
    const output = new CargoOutput();
    await play(text, (line) => output.read(line));
    output.report(report, root);
    report.heard += Number(output.isBuilt);
  },
  'node.tap': async (text, { root }, report) => {
    const tap = new TapReader();
    await play(text, (line) => tap.read(line));
    await tap.report(report, root, 'Makefile');
  },
  'node.xml': (text, project, report) => {
    const reportJunit = watchJunitFiles(project.root, report);
    return reportJunit(project.write({ 'junit.xml': text }).root, 'Makefile');
  },
  'hook.jsonl': (text, project, report) => {
    const channel = new Channel(project.root, project.root, undefined);
    project.write({ 'events/1': text });
    channel.drain(report, { exitCode: 0, output: '' });
  },
  'maven.txt': (text, project, report) => inMaven(project, report, text, recorded('surefire.xml')),
  'surefire.xml': (text, project, report) => inMaven(project, report, recorded('maven.txt'), text),
  'gradle.txt': (text, project, report) => inGradle(project, report, text, recorded('gradle.jsonl')),
  'gradle.jsonl': (text, project, report) => inGradle(project, report, recorded('gradle.txt'), text),
};

export const RECORDINGS = Object.keys(READERS);

/** `read` gives what the reader of a recording makes of a text. */
export function readerOf(name) {
  const project = createFolder({
    'shop_test.go': '',
    'src/lib.rs': '',
    'tests/api.rs': '',
    'src/test/java/shop/ATest.java': '',
  });
  const read = async (text) => {
    for (const left of ['events', 'target', 'junit.xml']) rmSync(project.path(left), { recursive: true, force: true });
    const report = new Report(project.root);
    await READERS[name](text.replaceAll('/project', project.root), project, report);
    const { tests, heard, worstProblem, loadFailures } = report;
    return {
      statuses: tests.map(({ titles, status }) => `${titles.at(-1)} ${status}`),
      problem: worstProblem?.message,
      isPass:
        heard > 0 && !worstProblem && loadFailures.length === 0 && tests.every(({ status }) => status !== 'failed'),
    };
  };
  return { whole: recorded(name), read };
}
