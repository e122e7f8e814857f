// Installs the workspace and builds it, with only Node, npm and git at hand.
import { withPnpm } from './pnpm.mjs';

withPnpm('pnpm install --frozen-lockfile --prod=false && pnpm exec turbo run build');
