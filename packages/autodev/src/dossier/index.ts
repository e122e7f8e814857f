export { statusPage } from './status-page.ts';
export { type WrittenDossier, writeDossier } from './write.ts';
