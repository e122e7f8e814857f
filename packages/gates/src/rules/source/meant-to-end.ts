import { posix } from 'node:path';
import type { ProjectFiles } from '@pan/runners';
import { hasWord } from '../../syntax/code.ts';
import { memoise } from '../../syntax/memoise.ts';
import type { Node } from '../../syntax/node.ts';
import { nameOf } from '../../syntax/structure.ts';
import type { Syntax } from '../../syntax/syntax.ts';

const ENTRY_PATH =
  /(^|\/)(bin|cli|cmd|commands?)\/|(^|[/._-])(_*main_*|cli|bin|setup|manage|build|worker|daemon|[\w-]*\.config)\.\w+$/i;
const ENTRY_TEXT =
  /^#!\/|^package main\b|\bfn main\(|\bvoid main\(|__name__\s*==\s*.__main__|require\.main\b|\b(process|sys)\.argv\b|\bos\.Args\b|env::args|\b(argparse|click|typer|commander|yargs|clap|cobra|picocli|javax\.swing|javafx)\b/m;
const ABOUT_ENDING =
  /exit|quit|closing|on_?close|shut_?down|terminat|sig(nal|int|term)|help|usage|version|fork|daemon|EPIPE|BrokenPipe|KeyboardInterrupt|cancel|^main$/i;
const TAKES_SIGNAL =
  /\b(process\.(on|once)\((?!.(before)?exit)|signal\.(signal|Notify\w*)\(|add_signal_handler\(|ctrlc::set_handler\().*/gi;

const registrationsIn = memoise(({ text }: Syntax) => text.match(TAKES_SIGNAL)?.join('\n') ?? '');
const exportsNothing = memoise(
  ({ language, text }: Syntax) => language.name === 'javascript' && !/\bexports?\b/.test(text),
);

export async function isEntryPoint({ path, text }: Syntax, project: ProjectFiles): Promise<boolean> {
  if (ENTRY_PATH.test(path) || ENTRY_TEXT.test(text)) return true;
  const manifests = project.paths.filter(
    (other) => posix.basename(other) === 'package.json' && path.startsWith(other.slice(0, -'package.json'.length)),
  );
  const stem = posix.parse(path).name.replace(/[^\w-]/g, '.');
  const started = new RegExp(`("bin"\\s*:[^},]*|\\b(node|tsx|ts-node|bun) [^"]*)\\b${stem}\\.[cm]?[jt]s\\b`);
  return (await Promise.all(manifests.map((manifest) => project.read(manifest)))).some((json) =>
    started.test(json ?? ''),
  );
}

/** What surrounds it says that ending is its job: a signal handler, `--help`, a function named `quit`. */
export function isMeantToEnd(exit: Node): boolean {
  // No test can call a function of a script.
  if (exit.closest('function') && exportsNothing(exit.file)) return true;
  return exit.ancestors.some((node) => {
    if (node.kind === 'function' && handlesSignal(node)) return true;
    if (node.kind === 'function' && nameOf(node)) return ABOUT_ENDING.test(nameOf(node));
    const header = /^(if|call|catch|binding|pair)$/.test(node.kind ?? '')
      ? node.file.text.slice(node.start, exit.start).split('\n')[0]
      : '';
    return ABOUT_ENDING.test(header ?? '');
  });
}

function handlesSignal(fn: Node): boolean {
  const registrations = registrationsIn(fn.file);
  if (!registrations) return false;
  const name = nameOf(fn) || nameOf(fn.parent);
  const call = fn.closest('call');
  const isRegistered = name ? hasWord(registrations, name) : call?.text.search(TAKES_SIGNAL) === 0;
  // In Go, a signal arrives on a channel that the function itself has asked for.
  return isRegistered || fn.text.includes('signal.Notify');
}
