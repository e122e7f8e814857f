// Stands for `import.meta` in a CommonJS bundle. tsup's own shim misreads a path that holds #, ? or %.
export const importMeta = {
  get url() {
    return require('node:url').pathToFileURL(__filename).href;
  },
};
