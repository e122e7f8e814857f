import { stringValue } from './code.ts';
import type { Node } from './node.ts';
import { operation } from './structure.ts';

const PLATFORM = /^(process\.platform|os\.platform\(\)|sys\.platform|os\.name|platform\.system\(\)|runtime\.GOOS)$/;
const REAL_PLATFORM =
  /^(aix|android|cygwin|darwin|dragonfly|emscripten|haiku|hurd|illumos|ios|java|js|linux|msys|nacl|nt|plan9|posix|solaris|sunos|wasi|win|zos|\w+bsd)/i;
const ALWAYS_THERE = /^(process(\.(version|versions(\.node)?|pid|env))?|globalThis|sys\.(version|version_info))$/;
const ALWAYS_TRUE = [
  /^typeof (process|globalThis) ?(!==? ?.undefined.|===? ?.object.)$/,
  /^sys\.version_info ?>=? ?\((2\b.*|3,?|3, ?[0-5]\b.*)\)$/,
  /^sys\.version_info(\.major|\[0\]) ?(>= ?[0-3]|> ?[0-2]|== ?3)$/,
  /^sys\.version_info ?<=? ?\(([4-9]|\d\d)/,
  /^(Date\.now|time\.time|System\.currentTimeMillis)\(\) ?>=? ?0$/,
];

/** Decides guards that look as if they depend on the platform, but come out the same on every one. */
export function platformTruth(condition: Node): boolean | undefined {
  const { text } = condition;
  if (PLATFORM.test(text) || ALWAYS_THERE.test(text) || ALWAYS_TRUE.some((guard) => guard.test(text))) return true;
  const { operator = '', left, right } = operation(condition) ?? {};
  if (!left || right?.kind !== 'string' || !PLATFORM.test(left.text) || !/^[!=]==?$/.test(operator)) return undefined;
  return REAL_PLATFORM.test(stringValue(right)) ? undefined : operator.startsWith('!');
}
