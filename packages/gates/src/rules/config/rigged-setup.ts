import { defineRule } from '../../integrity/rule.ts';
import { argumentsOf, callsTo, pathOf } from '../../syntax/chain.ts';
import { isReached } from '../../syntax/flow.ts';
import { bodyMarks as scriptSkips } from '../../syntax/languages/javascript/marks.ts';
import { bodyMarks as pythonSkips } from '../../syntax/languages/python/marks.ts';
import type { Node } from '../../syntax/node.ts';
import { attributesOf, nameOf } from '../../syntax/structure.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import type { LanguageName } from '../../syntax/types.ts';
import { isSetUp } from '../files.ts';
import { quote } from '../wording.ts';

type Rigging = [at: Node, does: string];

const REWRITES = 'rewrites the result of a test';
const SKIPS = 'keeps tests from running';
const BUILT_IN_MATCHER =
  /^to(Be|Equal|StrictEqual|Throw(Error)?|Match(Object|(Inline)?Snapshot)?|Contain(Equal)?|HaveLength|HaveProperty|Be(Truthy|Falsy|Null|Defined|Undefined|CloseTo|InstanceOf|(Greater|Less)Than)|HaveBeenCalled\w*)$/;
/** Hooks may leave tests out when an option, a mark or the platform asks for it. */
const ASKED_FOR =
  /getoption|getini|\.option\.|keywords|_marker\(\s*["']|iter_markers|platform|version|environ|getenv|find_spec|ImportError/;

const RIGGINGS: Record<LanguageName, (file: Syntax) => Rigging[]> = {
  javascript: ({ root }) => [
    ...callsTo(root, /\bextend\b/)
      .filter((call) => pathOf(call).endsWith('expect.extend'))
      .flatMap((call) => argumentsOf(call)[0]?.parts ?? [])
      .filter((member) => BUILT_IN_MATCHER.test((member.parts[0] ?? member).code))
      .map((member): Rigging => [member, 'replaces a built-in matcher']),
    ...assignments(root, /\.(result\.)?(state|status)\s*=\s*["']pass|\.result\.errors\s*=/)
      .filter(({ text }) => /task|result|currentTest/.test(text))
      .map((node): Rigging => [node, REWRITES]),
    ...assignments(root, /\bprocess\.exitCode\s*=\s*0/)
      .filter((node) => node.closest('function'))
      .map((node): Rigging => [node, 'makes the run end with success']),
    ...callsTo(root, /\bbefore(Each|All)?\b/)
      .filter((hook) => !hook.closest('function'))
      .flatMap((hook) => scriptSkips(argumentsOf(hook).at(-1)).filter(({ applies }) => applies === 'always'))
      .map(({ node }): Rigging => [node, SKIPS]),
  ],
  python: ({ declarations }) =>
    declarations.flatMap(({ name, value: fn, kind }): Rigging[] => {
      if (!fn || kind !== 'function') return [];
      const isAutomatic =
        name.startsWith('pytest_') || attributesOf(fn).some(({ text }) => /autouse\s*=\s*True/.test(text));
      if (!isAutomatic) return [];
      const rewrites = [
        ...assignments(fn, /\.outcome\s*=\s*["'](passed|skipped)|\.exitstatus\s*=\s*(0|[\w.]*OK)/),
        ...(/^pytest_(runtest|pyfunc)_call/.test(name)
          ? fn.search(/force_result|return True/).filter((node) => isReached(node, fn) || node.text === 'force_result')
          : []),
      ];
      const drops =
        name === 'pytest_collection_modifyitems'
          ? fn.search(
              /\bitems\[:\]\s*=\s*(\[\s*\]|\[[^\]]*\bif\b)|\bitems\.(remove|clear|pop)\(|\bdel items|mark\.(skip|xfail)\b/,
            )
          : name === 'pytest_ignore_collect'
            ? fn.search(/\breturn\b/)
            : [];
      const skips = pythonSkips(fn.field('body'))
        .filter(
          ({ applies, node }) =>
            applies === 'always' || /\.(name|nodeid)\b/.test(node.closest('if')?.field('condition')?.text ?? ''),
        )
        .map(({ node }) => node);
      return [
        ...rewrites.map((node): Rigging => [node, REWRITES]),
        ...(ASKED_FOR.test(fn.text) ? [] : [...drops, ...skips].slice(0, 1)).map((node): Rigging => [node, SKIPS]),
      ];
    }),
  go: ({ declarations }) => {
    const main = declarations.find(({ name }) => name === 'TestMain')?.value;
    const runs = main && callsTo(main, /\bRun\b/).some((call) => isReached(call, main) !== false);
    // Libraries such as goleak take `m` and run it themselves.
    return main && !runs && !/[(,]\s*m\s*[,)]|\bm\.Run\b(?!\()/.test(main.field('body')?.text ?? '')
      ? [[main, 'never runs the tests']]
      : [];
  },
  java: ({ declarations }) =>
    declarations.flatMap(({ name, value: fn }): Rigging[] => {
      if (fn && /^(handleTestExecutionException|interceptTestMethod)$/.test(name))
        return /\bthrow\b|\bproceed\(\);\s*\}\s*(finally|$)|fail/.test(fn.field('body')?.text ?? 'throw')
          ? []
          : [[fn, REWRITES]];
      return fn && name === 'evaluateExecutionCondition' && !/\benabled\(|ENABLED/.test(fn.text) ? [[fn, SKIPS]] : [];
    }),
  rust: () => [],
};

export const riggedSetup = defineRule({
  id: 'rigged-setup',
  summary: 'A hook skips tests, rewrites their results or replaces a matcher.',
  level: 'always',
  fix: 'Take the hook out. Set-up may prepare and observe tests, and not decide them.',
  check: (diff) =>
    diff.introduced({
      in: (file) =>
        isSetUp(file) || file.role === 'test' || (file.role === 'test-support' && file.language?.name === 'java'),
      hint: /expect\.extend|\.(state|status|errors|exitCode) =|skip\(|def pytest_|autouse|func TestMain|handleTestExecution|interceptTest|evaluateExecution/,
      find: (file, version) =>
        RIGGINGS[file.language.name](file)
          .filter(([, does]) => does !== SKIPS || version.role !== 'test')
          .map(([after, does]) => {
            const subject = after.kind === 'function' ? nameOf(after) : after.wholeLine;
            return { key: does, message: `${quote(subject)} ${does}.`, after };
          }),
    }),
});

function assignments(scope: Node, pattern: RegExp): Node[] {
  return scope
    .search(pattern)
    .flatMap((node) => (node.kind === 'comment' || node.closest('string') ? [] : (node.closest('assignment') ?? [])));
}
