import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { hookPath } from '../assets.ts';
import { isFile } from '../disk.ts';
import { runProcess } from '../process/run-process.ts';
import type { TestResult } from '../types.ts';
import { type Service, servedRig } from './served.ts';
import type { Rig, RigOptions } from './types.ts';

/** A test JVM, as a switch inside it described it. */
interface Jvm {
  property: Record<string, string>;
  variable: Record<string, string>;
  library: Record<string, string>;
  flags: string[];
}

const SET_BY_JVM = /^(?:java|jdk|sun|os|user|file|path|line|native|stdout|stderr|surefire|org\.gradle)\./;
const BELONGS_TO_TOOL = /^-(?:Dorg\.gradle|Djava\.security\.manager|javaagent:.*jacoco|Djava\.class\.path)/;

/** A rig for each JVM that ran mutated code, from what it left in `launches`. Undefined if one cannot be had. */
export async function jvmRigs(launches: string, tests: TestResult[], options: RigOptions): Promise<Rig[] | undefined> {
  const described = readdirSync(launches).map((name) => readJvm(readFileSync(join(launches, name), 'utf8')));
  const jvms = new Map(described.map((jvm) => [classPathOf(jvm).join(), jvm]));
  const rigs: Rig[] = [];
  for (const [, jvm] of [...jvms].sort(([a], [b]) => a.localeCompare(b))) {
    const rig = await rigOf(jvm, tests, options);
    await (jvms.size > 1 ? rig?.close() : undefined);
    if (!rig) return undefined;
    rigs.push(rig);
  }
  return rigs;
}

function readJvm(text: string): Jvm {
  const entries = text.split('\0');
  const of = (kind: string): string[] =>
    entries.filter((entry) => entry.startsWith(`${kind} `)).map((entry) => entry.slice(kind.length + 1));
  const pairs = (kind: string): Record<string, string> =>
    Object.fromEntries(of(kind).map((entry) => entry.split(/=(.*)/s)));
  return { property: pairs('property'), variable: pairs('variable'), library: pairs('library'), flags: of('flag') };
}

function classPathOf({ property }: Jvm): string[] {
  return (property['surefire.test.class.path'] ?? property['java.class.path'] ?? '').split(delimiter).filter(Boolean);
}

async function rigOf(jvm: Jvm, tests: TestResult[], options: RigOptions): Promise<Rig | undefined> {
  const {
    property,
    library,
    variable: { PAN_CAPTURE, PAN_TRIAL, ...env },
  } = jvm;
  const isOwn = (entry: string): boolean => entry.startsWith(options.root);
  const own = classPathOf(jvm).filter(isOwn);
  const libraries = [options.folder, ...classPathOf(jvm).filter((entry) => !isOwn(entry)), ...Object.values(library)];
  const main = 'platform.launcher.Launcher' in library ? 'PanPlatform' : 'PanJUnit4';
  const tool = (name: string): string => join(property['java.home'] ?? '', 'bin', name);
  const place = { cwd: property['user.dir'] ?? options.root, env };

  const classOf = (file: string): string => file.replace(/^(?:.*\/)?src\/[^/]+\/[^/]+\/|\.\w+$/g, '');
  const ran = tests.filter(({ status }) => status === 'passed' || status === 'failed');
  const units = [...new Set(ran.map(({ file }) => file))]
    .filter((file) => own.some((folder) => isFile(join(folder, `${classOf(file)}.class`))))
    .map((file) => ({ key: classOf(file).replaceAll('/', '.'), file }));
  if (units.length === 0 || !isFile(tool('javac'))) return undefined;
  const sources = ['PanWorker', main].map((name) => hookPath(`jvm/${name}.java`));
  const javac = [
    tool('javac'),
    '-J-XX:TieredStopAtLevel=1',
    '-proc:none',
    '-d',
    options.folder,
    '-cp',
    libraries.join(delimiter),
  ];
  if ((await runProcess([...javac, ...sources], { ...place, signal: options.signal })).exitCode !== 0) return undefined;

  const settings = Object.entries(property).filter(([name]) => !SET_BY_JVM.test(name));
  const java = [
    tool('java'),
    '-ea',
    ...jvm.flags.filter((flag) => !BELONGS_TO_TOOL.test(flag)),
    ...settings.map(([name, value]) => `-D${name}=${value}`),
    ...['-cp', libraries.join(delimiter), main],
  ];
  const service: Service = {
    launch: (socket, signal) =>
      runProcess([...java, socket, JSON.stringify({ units: [] }), ...own], { ...place, signal }),
    encode: ({ unit, setting, journal, bail, skip }) => [unit, setting, journal, bail, ...skip].join('\t'),
  };
  const rig = await servedRig(service, options);
  const methodOf = (title = ''): string => title.replace(/.* > |[[(].*/gs, '');
  return (
    rig && {
      ...rig,
      units: units.map(({ key, file }) => {
        const methods = new Set(ran.filter((test) => test.file === file).flatMap(({ titles }) => titles.map(methodOf)));
        return { key, name: file, file, runs: (test) => methods.has(methodOf(test)) };
      }),
    }
  );
}
