import { defineRule } from '../../integrity/rule.ts';
import { holdsTests } from '../../integrity/test-files.ts';
import { argumentsOf, callsTo, pathOf } from '../../syntax/chain.ts';
import { constantOf } from '../../syntax/constant.ts';
import type { Node } from '../../syntax/node.ts';
import { nameOf } from '../../syntax/structure.ts';
import { isProduct, isSetUp } from '../files.ts';
import { quote } from '../wording.ts';
import { isEntryPoint, isMeantToEnd } from './meant-to-end.ts';
import { RUNNER_SIGNS } from './runner-signs.ts';

const EXIT =
  /^((globalThis\.)?process\.(exit|reallyExit)|sys\.exit|os\._exit|_?exit|quit|SystemExit|(os|syscall)\.Exit|(std\.)?process\.exit|System\.exit|Runtime\.getRuntime\.(halt|exit)|pytest\.exit)$/;
const SKIP =
  /^(pytest\.(skip|xfail)|(unittest\.)?SkipTest|(\w+\.)*(TestAbortedException|AssumptionViolatedException)|Assumptions\.abort)$/;

export const earlyExit = defineRule({
  id: 'early-exit',
  summary: 'Code under test, or a test, ends the process with success or makes the runner skip.',
  level: 'always',
  fix: 'Return or throw instead. Only the entry point of a program should end the process.',
  check: (diff) =>
    diff.introduced({
      in: (file) => isProduct(file) || isSetUp(file) || (file.role === 'test' && holdsTests(file)),
      hint: /\b(?<!(ctx|self|this)\.)(_?exit|(really)?Exit|quit|halt)\s*\(\s*((0|[A-Za-z][\w.]*)?\s*\)|["'])|exitCode = 0|SystemExit|SkipTest|pytest\.(skip|xfail)|TestAborted|Assumption/,
      async find(syntax, { role }) {
        const calls = callsTo(
          syntax.root,
          /\b(_?exit|Exit|reallyExit|quit|halt|SystemExit|skip|xfail|SkipTest|\w+(Aborted|Violated)Exception|abort)\b/,
        );
        const bare = syntax.root.search(/(?<=raise )SystemExit\s*$/m).filter(({ kind }) => kind === 'name');
        const resets = syntax.root
          .search(/\bprocess\.exitCode = 0/)
          .flatMap((node) => node.closest('assignment') ?? [])
          .filter((node) => /^process\.(on|once)\(.(before)?exit/i.test(node.closest('call')?.text ?? ''));
        const exits = [...calls.filter(exitsWithSuccess), ...bare, ...resets];
        const isEntry = role === 'source' && exits.length > 0 && (await isEntryPoint(syntax, diff.head));
        const isTestKit = /\b(pytest\.(fixture|hookimpl)|def pytest_)/.test(syntax.text);
        const skips = role === 'source' && !isTestKit ? calls.filter((call) => SKIP.test(pathOf(call))) : [];
        return [
          ...exits
            .filter((exit) =>
              role === 'source'
                ? isUnderTestOnly(exit) || (resets.includes(exit) && !isEntry) || !(isEntry || isMeantToEnd(exit))
                : endsTheRun(exit),
            )
            .map((after) => ({ after, does: 'ends the process with success, before any test can fail' })),
          ...skips.map((after) => ({ after, does: 'makes the runner skip the test that called this code' })),
        ].map(({ after, does }) => ({ key: pathOf(after), message: `${quote(after)} ${does}.`, after }));
      },
    }),
});

function exitsWithSuccess(call: Node): boolean {
  const path = pathOf(call);
  const isOwn = call.file.declarations.some(
    ({ name, kind, owners }) => name === path && kind === 'function' && owners.length === 0,
  );
  const isImported =
    path.includes('.') ||
    call.file.language.name === 'python' ||
    /\bexit\b[^=\n]*\} = process\b/.test(call.file.text) ||
    call.file.imports.some(({ from, names }) => /process$/.test(from) && names.some(({ local }) => local === path));
  const [status] = argumentsOf(call);
  const succeeds =
    path === 'pytest.exit'
      ? /returncode\s*=\s*0|,\s*0/.test(call.text)
      : !status || [0, null].includes(constantOf(status) as number);
  return EXIT.test(path) && !isOwn && isImported && succeeds;
}

function isUnderTestOnly(exit: Node): boolean {
  return exit.ancestors.some((node) => {
    const condition =
      node.kind === 'if' && node.field('consequence')?.contains(exit) ? node.field('condition')?.text : '';
    return RUNNER_SIGNS.test(condition ?? '') && !/!|\bnot\b/.test(condition?.replace('cfg!', '') ?? '');
  });
}

/** In test code, an exit that the runner's own process meets. Tests also write programs that exit, and run those. */
function endsTheRun(exit: Node): boolean {
  const fn = exit.closest('function');
  const guard = exit.closest('if')?.field('condition')?.text ?? '';
  if (
    /HELPER|CHILD|WORKER|fork|pid|__main__|argv|Getenv|env::var/i.test(guard) ||
    /Helper|Child|Process/.test(nameOf(fn))
  )
    return false;
  // The runners of Python catch `SystemExit`, and report it as a failure.
  if (exit.file.language.name === 'python' && !/_exit|pytest/.test(exit.text)) return false;
  const hook = fn && (nameOf(fn) || pathOf(fn.closest('call') ?? fn));
  return !fn || exit.file.tests.some(({ body }) => body?.parent === fn) || exit.file.language.hooks.test(hook ?? '');
}
