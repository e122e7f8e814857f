// PAN's own files, from the host's folder.

export const MANIFEST = 'pan/manifest.json';
export const PAN_LAUNCHER = 'pan/pan.cjs';
export const HOOK_LAUNCHER = 'pan/pan-hook.cjs';
export const GITIGNORE = 'pan/.gitignore';

/** Under node_modules, where the project's test runner, linter and compiler do not look. */
export const RUNTIME = 'pan/node_modules/@pan/cli';

/** Holds a copy of each file of the user's that PAN replaced. */
export const PATCHES = 'pan-local-patches';
