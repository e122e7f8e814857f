import { expect, test } from 'vitest';
import { roleOf } from '../src/index.ts';

const paths = {
  test: `test.js test/foo.js src/__tests__/a.tsx src/a.test.ts lib/a.spec.mjs test-cli.js tests/test_a.py pkg/a_test.py
    app/tests.py a/b_test.go test/a_test.go tests/api.rs crates/a/tests/it/main.rs tests/it/cases.rs
    src/test/java/a/CartTest.java m/src/test/java/TestCart.java test/helpers/format.test.js`,
  'test-support': `conftest.py a/testdata/x_test.go a/__snapshots__/a.test.ts.snap vitest.setup.ts src/setupTests.ts
    test/fixtures/app/package.json test/fixtures/a.test.js test/helpers/db.js test/_util.js tests/data.json tests/util.py
    tests/common/mod.rs src/test/java/a/Builder.java src/test/resources/a.xml src/__mocks__/fs.js test/expected.md`,
  'test-config': '.mocharc.yml pytest.ini vitest.config.mts vitest.workspace.ts jest.config.base.js a/tox.ini',
  manifest:
    'package.json vite.config.ts pyproject.toml setup.cfg a/Cargo.toml pom.xml Makefile build.gradle.kts go.mod',
  lockfile: 'pnpm-lock.yaml a/package-lock.json Cargo.lock go.sum uv.lock',
  ci: '.github/workflows/test.yml .gitlab-ci.yml Jenkinsfile',
  docs: 'README.md docs/guide.rst LICENSE test/README.md',
  source: `src/test-id.ts src/fixtures.ts packages/testing/src/x.ts src/latest.js src/contest.py src/ab-test.ts src/lib.rs
    src/main/java/a/test/Probe.java src/main/java/a/AbTest.java internal/test/server.go src/spec/parser.ts CMakeLists.txt
    src/license.js`,
};

test.each(Object.entries(paths))('knows a %s file by its path', (role, list) => {
  expect(list.split(/\s+/).filter((path) => roleOf(path) !== role)).toEqual([]);
});
