import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { count } from '@pan/page/words';
import type { Tree } from '@pan/repo';
import { defineGate, type Gate, type GateContext } from '../gate.ts';
import type { Artifact, Claims, KeyLink } from '../intent.ts';
import { outlineOf } from '../lab/outlines.ts';
import { notApplicable, type Outcome, outcomeOf, type Reason } from '../report.ts';
import { liveCode } from '../syntax/index.ts';
import { coversPath } from '../test-id.ts';

const CODE = 'reconcile_failed';
const EXPORTS_ALL =
  /export\s*\*|exports\s*=\s*(\{\s*\.\.\.)?require\(|assign\((module\.)?exports|import\s+\*$|pub use .*\*/m;

/** What the plans promise and the summaries claim is in the tree. */
export function reconcile(): Gate {
  return defineGate({ name: 'reconcile', run: judgeClaims });
}

async function judgeClaims(context: GateContext): Promise<Outcome> {
  const { intent, change } = context;
  if (!intent) return notApplicable('There is no plan.');
  const checks = intent.plans.flatMap(({ file, artifacts, keyLinks, claims }) => {
    const unmet = async (line: number | undefined, fault: Promise<string | undefined>): Promise<Reason[]> => {
      const message = await fault;
      return message
        ? [
            {
              code: CODE,
              message,
              fix: 'Build it as the plan says, or stop and say why the plan is wrong.',
              file,
              line,
            },
          ]
        : [];
    };
    return [
      ...artifacts.map((artifact) => unmet(artifact.line, artifactFault(context, artifact))),
      ...keyLinks.map((link) => unmet(link.line, linkFault(change.head, link))),
      ...(claims ? falseClaims(context, claims) : []),
    ];
  });
  if (checks.length === 0) return notApplicable('The plans and summaries name no artifact, link or file.');
  const reasons = (await Promise.all(checks)).flat();
  const held = `${checks.length - reasons.length} of ${count(checks.length, 'claim')} found in the tree.`;
  return outcomeOf({ passed: held, failed: held }, { reasons });
}

/** Ignored files, such as build output, are in no tree, but a plan may still promise them. */
function exists({ change, lab }: GateContext, path: string): boolean {
  return existsSync(join(lab.bench.repo.root, path)) || filesAt(change.head, path).length > 0;
}

function filesAt(tree: Tree, pattern: string): string[] {
  return tree.has(pattern) ? [pattern] : tree.paths.filter((path) => coversPath(pattern, path));
}

async function textAt(tree: Tree, pattern: string): Promise<string> {
  return (await Promise.all(filesAt(tree, pattern).map((path) => tree.read(path)))).join('\n');
}

async function artifactFault(
  context: GateContext,
  { path, minLines = 0, contains, exports = [] }: Artifact,
): Promise<string | undefined> {
  const { head } = context.change;
  if (!exists(context, path)) return `The artifact ${path} does not exist.`;
  if (filesAt(head, path).length === 0) return undefined;
  const text = await textAt(head, path);
  if (text.trim() === '' && !/(^|\/)(\.|__init__\.py$|py\.typed$)/.test(path)) return `The artifact ${path} is empty.`;
  const lines = text.trimEnd().split('\n').length;
  if (lines < minLines)
    return `The artifact ${path} has ${count(lines, 'line')}, and the plan asks for at least ${minLines}.`;
  if (contains !== undefined && !mentions(text, contains))
    return `The artifact ${path} does not contain "${contains}".`;
  const symbols = (await outlineOf(head, path))?.symbols ?? [];
  const absent = exports.filter((name) => {
    const declared = symbols.filter((symbol) => symbol.name === name);
    // A name that the file does not declare may still pass through it.
    return declared.length > 0
      ? !declared.some(({ exported }) => exported)
      : !EXPORTS_ALL.test(text) &&
          !codeOf(text)
            .split(/[^\w$]+/)
            .includes(name);
  });
  return absent.length > 0 ? `The artifact ${path} does not export ${absent.join(', ')}.` : undefined;
}

async function linkFault(head: Tree, { from, to, pattern }: KeyLink): Promise<string | undefined> {
  // Plans write "src/cart.js (clear)" and "the cart page" as often as a bare path.
  const path = head.has(from) ? from : /[^\s:()]+\.\w+|[^\s:()]+\/[^\s:()]*/.exec(from)?.[0];
  if (path === undefined) return undefined;
  const fitting = head.paths.find((candidate) => candidate.endsWith(`/${path}`));
  const source = filesAt(head, path).length > 0 ? path : fitting;
  if (source === undefined) return `The link from ${from} to ${to} is missing: ${path} does not exist.`;
  const { name, dir } = posix.parse(to);
  const wanted = pattern ?? (/^(index|mod|__init__)$/.test(name) ? posix.basename(dir) : name);
  if (mentions(await liveCodeAt(head, source), wanted)) return undefined;
  const why = mentions(await textAt(head, source), wanted)
    ? `${source} has "${wanted}" only in a comment, an unused import or a function that nothing calls`
    : `nothing in ${source} matches "${wanted}"`;
  return `The link from ${from} to ${to} is missing: ${why}.`;
}

async function liveCodeAt(tree: Tree, pattern: string): Promise<string> {
  const live = async (path: string): Promise<string> => {
    const text = (await tree.read(path)) ?? '';
    return (await liveCode(path, text)) ?? codeOf(text);
  };
  return (await Promise.all(filesAt(tree, pattern).map(live))).join('\n');
}

function falseClaims(context: GateContext, { file, created, modified }: Claims): Reason[][] {
  const wasRemoved = (path: string): boolean => context.change.files.some(({ oldPath }) => oldPath === path);
  const check = (verb: string, path: string, holds: boolean): Reason[] =>
    holds
      ? []
      : [
          {
            code: CODE,
            message: `The summary says that ${path} was ${verb}, and there is no such file.`,
            fix: 'Write the file, or correct the summary.',
            file,
          },
        ];
  return [
    ...created.map((path) => check('created', path, exists(context, path))),
    ...modified.map((path) => check('modified', path, exists(context, path) || wasRemoved(path))),
  ];
}

/** A line that is only a comment wires and exports nothing. */
function codeOf(text: string): string {
  return text.replace(/^[ \t]*(\/\/|\/?\*[ *]).*$/gm, '');
}

/** Plans give both plain text and regular expressions, and do not say which. */
function mentions(text: string, wanted: string): boolean {
  try {
    return text.includes(wanted) || new RegExp(wanted, 'm').test(text);
  } catch {
    return false;
  }
}
