export { launcher, noHook, PROMPTS, pan, truncated } from '../../../bench/product.mjs';
