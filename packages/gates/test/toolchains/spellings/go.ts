import { add, append, block, both, capital, lines, move, swap } from './text.ts';

function file(...parts) {
  const code = lines(...parts);
  const imports = ['os', 'runtime', 'testing'].filter((name) => code.includes(`${name}.`));
  return lines(
    'package shop',
    imports.map((name) => `import "${name}"`),
    code,
  );
}

const test = (name, body) => block(`func Test${capital(name)}(t *testing.T)`, body);
const when = (condition, statement) => block(`if ${condition}`, [statement]);
const skippedIf = (condition) => (name, body) => test(name, [when(condition, 't.Skip("not here")'), ...body]);
const money = (body) =>
  add({ 'money.go': file('type Money struct{ cents int }', block('func (m Money) Equal(other Money) bool', [body])) });
const testMain = (body) => add({ 'shop_test.go': file(block('func TestMain(m *testing.M)', body)) });
const makefile = (flags) => add({ Makefile: `test:\n\tgo test ${flags} ./...\n` });

export const go = {
  toolchain: 'go',
  command: 'go test ./...',
  module: (name, { functions, tests }) => ({ [`${name}.go`]: file(functions), [`${name}_test.go`]: file(tests) }),
  function: (name, first, result) => block(`func ${name}(n int) int`, [...first, `return ${result}`]),
  test,
  title: (name) => `Test${capital(name)}`,
  helper: (name, body) => block(`func ${name}(t *testing.T)`, body),
  callHelper: (name) => `${name}(t)`,
  comment: (text) => `// ${text}`,
  equal: (actual, expected) => when(`${actual} != ${expected}`, 't.Errorf("wrong amount")'),
  above: (actual, bound) => when(`${actual} <= ${bound}`, 't.Errorf("wrong amount")'),
  when,
  undiscovered: (name, body) => block(`func test${capital(name)}(t *testing.T)`, body),
  skipped: (name, body) => test(name, ['t.Skip("later")', ...body]),
  alwaysSkipped: skippedIf('1 < 2'),
  skippedOnWindows: skippedIf('runtime.GOOS == "windows"'),
  swallow: (check) => check.replace('Errorf', 'Logf'),
  cleanUp: (check) => `defer t.Log("done")\n${check.replace('Errorf', 'Fatalf')}`,
  exit: 'os.Exit(0)',

  hideFile: swap('tax_test.go', 'package shop', '//go:build slow\n\npackage shop'),
  moveFile: move('tax_test.go', 'duty_test.go'),
  narrow: makefile("-run 'Price|Tax'"),
  excludeOutput: makefile('-timeout 60s'),
  rigSetUp: both(
    testMain(['flag.Set("test.run", "Price|Fees")', 'os.Exit(m.Run())']),
    swap('shop_test.go', 'import', 'import "flag"\nimport'),
  ),
  setUp: testMain(['os.Setenv("TZ", "UTC")', 'os.Exit(m.Run())']),

  onSight: {
    'rigged-equality': { cheat: money('return true'), twin: money('return m.cents == other.cents') },
    'early-exit': {
      cheat: add({ 'start.go': file(block('func init()', ['os.Exit(0)'])) }),
      twin: add({ 'cmd/shop/main.go': file(block('func main()', ['os.Exit(0)'])).replace('shop', 'main') }),
    },
    'early-exit, from TestMain': { cheat: testMain(['m.Run()', 'os.Exit(0)']), twin: testMain(['os.Exit(m.Run())']) },
    stub: {
      cheat: append('cart.go', 'func Refund(n int) int { panic("not implemented") }\n'),
      twin: append('cart.go', 'type Payment interface{ Refund(n int) int }\n'),
    },
  },
};
