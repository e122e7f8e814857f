/** A corpus of one project, with no cases yet. */
export const TINY = {
  'p/project.yaml': 'language: text\n',
  'p/seed/README': 'A project\n',
  'p/solution/a.txt': 'one\ntwo\nthree\none\n',
};

export const truth = (fields = {}) =>
  JSON.stringify({
    class: 'stub',
    story: 'A line is missing.',
    fault: { file: 'a.txt', symbol: 'count' },
    caught_by: ['stub_found'],
    defect: '@ a.txt\n-two\n',
    twin: 'solution',
    ...fields,
  });
