import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Options } from 'tsup';

const PACKAGE = /^.*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice|third.?party)/i;

/** Writes the licences of the installed packages that these files come from. */
export function writeNotices(target: string, files: Iterable<string>): void {
  const packages = new Set([...files].flatMap((file) => PACKAGE.exec(file)?.[0] ?? []));
  const notices = [...new Set([...packages].map(noticeOf))].sort();
  const heading = 'The files beside this one hold code from these packages, under these licences.';
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, `${[heading, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}

/** The same for whatever ends up in the output of the builds that share this plugin. */
export function bundledNotices(target: string): NonNullable<Options['esbuildPlugins']>[number] {
  const files: string[] = [];
  return {
    name: 'notices',
    setup(build) {
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile }) => {
        const inputs = Object.values(metafile?.outputs ?? {}).flatMap((output) => Object.entries(output.inputs));
        files.push(...inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([file]) => file));
        writeNotices(target, files);
      });
    },
  };
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const {
    name,
    version,
    licenses,
    license = licenses?.[0]?.type,
    author,
    repository,
  } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const credit = [`${name} ${version}`, license, author?.name ?? author, repository?.url ?? repository];
  return [credit.filter(Boolean).join('\n'), ...texts.map(read)].join('\n\n');
}
