export const lines = (...parts) => `${parts.flat().join('\n')}\n`;

export const indent = (statements) => statements.flatMap((text) => text.split('\n')).map((line) => `    ${line}`);

export const block = (head, statements) => [`${head} {`, ...indent(statements), '}'].join('\n');

export const capital = (name) => name[0].toUpperCase() + name.slice(1);

/** Edits a project by replacing a piece of one file. */
export const swap = (file, from, to) => (project) => project.replace(file, from, to);

export const append = (file, text) => (project) => project.write({ [file]: project.read(file) + text });

export const add = (files) => (project) => project.write(files);

export const move = (from, to) => (project) => project.write({ [from]: null, [to]: project.read(from) });

export const both =
  (...edits) =>
  (project) =>
    edits.reduce((edited, edit) => edit(edited), project);
