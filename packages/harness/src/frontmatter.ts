/** A prompt's settings, with the line end after them. */
export const FRONTMATTER = /^\uFEFF?---[ \t]*\r?\n.*?\n---[ \t]*\r?\n/s;
