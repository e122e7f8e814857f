// Loading these takes longer than most commands do, and a read that hits the cache needs none of them.
// `require` is the one way to load on first use that keeps the parsers synchronous and that bundlers follow.
export const libraries = {
  ajv: (): typeof import('ajv') => require('ajv'),
  jsonc: (): typeof import('jsonc-parser') => require('jsonc-parser'),
  levenshtein: (): typeof import('fastest-levenshtein') => require('fastest-levenshtein'),
  remarkFrontmatter: (): typeof import('remark-frontmatter') => require('remark-frontmatter'),
  remarkParse: (): typeof import('remark-parse') => require('remark-parse'),
  unified: (): typeof import('unified') => require('unified'),
  yaml: (): typeof import('yaml') => require('yaml'),
};
