// A fresh process for one library call. It is not bundled with the libraries, so it loads them as their users do.
import { LIBRARY_CALLS } from './cases/library-calls.ts';

if (!(await LIBRARY_CALLS[process.argv[2] ?? '']?.())) throw new Error('The call gave nothing.');
