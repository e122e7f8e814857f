import { testHost } from './contract.ts';

testHost('gemini');
