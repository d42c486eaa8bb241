// Reads the gettext catalogues in messages/, for the checks and the tests.
import { readdirSync, readFileSync } from 'node:fs';
import { URL } from 'node:url';
import { po } from 'gettext-parser';

const FOLDER = new URL('../messages/', import.meta.url);

/** An entry's id is its context, or else its English text. */
const readEntries = (path) =>
  Object.values(po.parse(readFileSync(new URL(path, FOLDER))).translations)
    .flatMap(Object.values)
    .filter(({ msgid }) => msgid)
    .map(({ msgctxt, msgid, msgid_plural, msgstr, comments }) => ({
      id: msgctxt ?? msgid,
      english: [msgid, msgid_plural].filter(Boolean),
      forms: msgstr,
      isFuzzy: /\bfuzzy\b/.test(comments?.flag ?? ''),
    }));

/** The English entries of "server" or "web". */
export const templates = (part) =>
  readdirSync(new URL(part, FOLDER)).flatMap((name) => readEntries(`${part}/${name}`));

/** From each language's code to its entries. */
export const translations = () =>
  new Map(
    readdirSync(FOLDER)
      .filter((name) => name.endsWith('.po'))
      .map((name) => [name.replace('.po', ''), readEntries(name)]),
  );
