// npm runs this when it installs PAN from a git URL, which brings the source and no build.
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { withPnpm } from './pnpm.mjs';

const { env } = process;

if (env.npm_config_global === 'true' && env._PACOTE_NO_PREPARE_) {
  // npm installs the clone's own dependencies first, and prepares it again afterwards. That first step inherits
  // --global, and so links the package to a clone that is about to be deleted.
  const { name } = JSON.parse(readFileSync('package.json', 'utf8'));
  const link = join(env.npm_config_global_prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(link) === realpathSync('.')) {
    unlinkSync(link);
    mkdirSync(link);
  }
} else if (!env.npm_config_user_agent?.startsWith('pnpm')) {
  for (const name of Object.keys(env)) if (/^npm_config_(global|location|prefix)$/i.test(name)) delete env[name];
  // `npm link` comes here too, from a clone that is built already and must keep its types.
  if (existsSync('.turbo')) await import('./build.mjs');
  else {
    // The bins are bundled from source, so the libraries' slow declaration builds are of no use here.
    env.PAN_SKIP_TYPES = '1';
    withPnpm('pnpm install --frozen-lockfile --prod=false && pnpm --filter @pan/installer... run build');
  }
}
