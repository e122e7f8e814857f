/** What a copy of a module imports from the project belongs to the same copy. */
export async function resolve(specifier, context, next) {
  const found = await next(specifier, context);
  const copy = /\?copy=\d+$/.exec(context.parentURL ?? '')?.[0];
  const isOwn = found.url.startsWith('file:') && !/\/node_modules\/|\?/.test(found.url);
  return copy && isOwn ? { ...found, url: found.url + copy } : found;
}
