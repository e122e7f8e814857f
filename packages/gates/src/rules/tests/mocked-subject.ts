import { posix } from 'node:path';
import { defineRule } from '../../integrity/rule.ts';
import { assertionsIn } from '../../syntax/assertions/index.ts';
import { resolved } from '../../syntax/bindings.ts';
import { argumentsOf, callsTo, chainOf, pathOf } from '../../syntax/chain.ts';
import { stringValue } from '../../syntax/code.ts';
import type { Node } from '../../syntax/node.ts';
import { quote } from '../wording.ts';

const MOCKS = /\b(mock|doMock|module|method|spyOn|stub|patch|object|setattr|when)\b/;
const REPLACES_MODULE = /^((vi|jest)\.(mock|doMock)|(t\.)?mock\.module)$/;
const REPLACES_FUNCTION = /(^|\.)(spyOn|mock\.method|sinon\.stub|patch|patch\.object|monkeypatch\.setattr|when)$/;

export const mockedSubject = defineRule({
  id: 'mocked-subject',
  summary: 'A test replaces the very code that it asserts on.',
  level: 'review',
  fix: 'Fake only what the subject depends on, and let the subject itself run.',
  check: (diff) =>
    diff.introduced({
      in: ({ role }) => role === 'test',
      hint: /(vi|jest)\.(mock|doMock|spyOn)\(|mock\.(module|method)\(|sinon\.stub\(|\bpatch(\.object)?\(|monkeypatch\.setattr|\bwhen\(/,
      find: ({ root }) =>
        callsTo(root, MOCKS)
          .filter((call) => mocksOwnModule(call) || mocksWhatIsAsserted(call))
          .map((after) => ({
            key: argumentsOf(after)[0]?.code ?? '',
            message: `${quote(after)} replaces the code that is under test.`,
            after,
            test: after.file.testAt(after),
          })),
    }),
});

function mocksOwnModule(call: Node): boolean {
  const [target] = REPLACES_MODULE.test(pathOf(call)) ? argumentsOf(call) : [];
  const stem = (path: string): string => posix.basename(path).split('.')[0] ?? '';
  return (
    target?.kind === 'string' &&
    /^[.@~]/.test(stringValue(target)) &&
    stem(stringValue(target)) === stem(call.file.path)
  );
}

function mocksWhatIsAsserted(call: Node): boolean {
  if (!REPLACES_FUNCTION.test(pathOf(call))) return false;
  const args = argumentsOf(call);
  const isSpyOnly =
    /(spyOn|method)$/.test(pathOf(call)) &&
    args.length < 3 &&
    !/^mock(Return|Resolved|Impl)/.test(call.parent?.parts[1]?.text ?? '');
  const named = args.find(({ kind }) => kind === 'string');
  const name = pathOf(call).endsWith('when')
    ? args[0] && pathOf(args[0])
    : named && stringValue(named).split('.').at(-1);
  const test =
    call.file.testAt(call) ??
    call.file.tests.find(({ node }) => node.parent?.type === 'decorated_definition' && node.parent.contains(call));
  if (isSpyOnly || !name || !test || named?.text.includes('builtins.')) return false;
  return assertionsIn(test.node).some(({ subject }) => {
    const value = subject && resolved(subject);
    return value?.kind === 'call' && [pathOf(value), chainOf(value).at(-1)?.name].includes(name);
  });
}
