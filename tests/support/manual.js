import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './program.js';

export const read = (path) => readFileSync(join(root, path), 'utf8');

/** All of a page's examples in one language, joined. */
export const codeIn = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))]
    .map(([, code]) => code)
    .join('');
