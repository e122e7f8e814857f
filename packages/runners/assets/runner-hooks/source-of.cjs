const { existsSync, readFileSync } = require('node:fs');
const { dirname, join, parse, relative, resolve, sep } = require('node:path');

const OUTPUT_FOLDER =
  /^[._]?(?:dist|build|built|lib|out|compiled|tmp|cjs|esm)(?:[-_.]\w+)?$|^\.?tests?[-_](?:dist|build|out)$/;

function fromSourceMap(file) {
  try {
    const inline = /\n\/\/# sourceMappingURL=data:\S*base64,(\S+)\s*$/.exec(readFileSync(file, 'utf8'));
    const map = JSON.parse(inline ? Buffer.from(inline[1], 'base64') : readFileSync(`${file}.map`));
    const named = map.sources.filter((source) => parse(source).name === parse(file).name);
    return named.map((source) => resolve(dirname(file), map.sourceRoot ?? '', source));
  } catch {
    return [];
  }
}

/** `dist/a.test.js` may come from `a.test.ts`, `src/a.test.ts` or `test/a.test.ts`. */
function byConvention(file, root) {
  const parts = relative(root, file).split(sep);
  const moved = parts.flatMap((part, at) =>
    at < parts.length - 1 && OUTPUT_FOLDER.test(part)
      ? ['', 'src', 'test', 'tests', 'source'].map((home) => join(root, ...parts.with(at, home)))
      : [],
  );
  return [file, ...moved].flatMap((path) => ['ts', 'tsx'].map((ending) => path.replace(/js$/, ending)));
}

/** The file that a compiled test was built from, or else the file itself. */
module.exports = function findSource(file, root) {
  if (!/\.[cm]?js$/.test(file)) return file;
  return [...fromSourceMap(file), ...byConvention(file, root)].find(existsSync) ?? file;
};
