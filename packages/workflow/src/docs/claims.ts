import { unescape as decode } from 'node:querystring';
import { outline } from '@pan/planning';

/** Something that a document says about the project, and that the project can contradict. */
export type Claim = { line: number; written: string } & (
  | { kind: 'link'; path: string; anchor?: string }
  | { kind: 'path'; path: string; lastLine?: number }
  | { kind: 'script'; name: string }
);

const SPAN = /(`+)([^`]+)\1/g;
const LINK =
  /\]\(\s*(?:<([^>]+)>|((?:[^\s()]|\([^\s()]*\))+))|^ {0,3}\[(?!\^)[^\]]+\]:\s+(\S+)(?:\s+["'(].*)?$|\b(?:href|src)="([^"]+)"/g;
const PATH = /^(?:\.\/)?((?:[\p{L}\d_.@-]+\/)*[\p{L}\d_.@-]*)(?::(?:\d+-)?(\d+))?$/u;
const SCRIPT = /\b(?:npm|pnpm|yarn|bun) run ([a-z][\w:-]*)(?![\w./<*-])(?!.* (?:-w|--workspace|--prefix|--filter))/g;

export function claimsIn(text: string, file: string): Claim[] {
  const inProse = outline(text, file).flatMap(({ text: prose, number: line }) => [
    ...[...prose.replace(SPAN, '').matchAll(LINK)].flatMap(([, ...targets]) => link(targets.join(''), line)),
    ...[...prose.replace(/\[`[^`]+`\](?=[([])/g, '').matchAll(SPAN)].flatMap(([, , span = '']) => path(span, line)),
  ]);
  // Commands are mostly shown in fenced blocks, which the outline leaves out.
  const scripts = text
    .split(/\r?\n/)
    .flatMap((content, at) =>
      [...content.matchAll(SCRIPT)].map(
        ([written, name = '']): Claim => ({ kind: 'script', name, written, line: at + 1 }),
      ),
    );
  return [...inProse, ...scripts].sort((a, b) => a.line - b.line);
}

function link(written: string, line: number): Claim[] {
  if (/^(?:[a-z][\w+.-]*:|\/\/)|[{$]/i.test(written)) return [];
  const [target = '', anchor] = written.split('#').map((part) => decode(part));
  return [{ kind: 'link', path: target.replace(/\?.*/, ''), anchor, written, line }];
}

function path(written: string, line: number): Claim[] {
  const [, found, lastLine] = PATH.exec(written) ?? [];
  if (!found || found.includes('...')) return [];
  return [{ kind: 'path', path: found, lastLine: lastLine ? Number(lastLine) : undefined, written, line }];
}
