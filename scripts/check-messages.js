#!/usr/bin/env node
// Holds the code to its catalogues in messages/: every id that is used is there, every id that is there is
// used, and a call in C gives just the arguments that its sentence has places for.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const filesIn = (folders, ending) =>
  folders
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(ending))
    .map((path) => ({ path, text: readFileSync(path, 'utf8') }));

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** From each id to the names of its places. */
const readCatalogue = (folder) =>
  new Map(
    filesIn([folder], '.pot')
      .flatMap(({ text }) => [...text.matchAll(/^msgctxt "(.*)"\n([^]*?)^msgstr/gm)])
      .map(([, id, forms]) => [id, new Set(matches(forms.replaceAll('"\n"', ''), /\{(\w+)\}/g))]),
  );

function complain(text) {
  process.stderr.write(`${text}\n`);
  process.exitCode = 1;
}

/** An id is used if it stands in quotes anywhere, or if some id is made from its beginning. */
function check(folder, sources, callPattern) {
  const catalogue = readCatalogue(folder);
  const code = sources.map(({ text }) => text).join('\n');
  const quoted = new Set(matches(code, /(?<=['"])(\w+)(?=['"])/g));
  const prefixes = matches(code, /`(\w+_)\$\{/g);
  for (const id of catalogue.keys())
    if (!quoted.has(id) && !prefixes.some((prefix) => id.startsWith(prefix)))
      complain(`${folder}: ${id} is not used`);
  for (const { path, text } of sources) {
    for (const [, id, args] of text.matchAll(callPattern)) {
      if (!catalogue.has(id)) complain(`${path}: ${id} is not in ${folder}`);
      else if (args !== undefined) checkArguments(path, id, args, catalogue.get(id));
    }
  }
}

/** `field` and `cause` are filled in from the fault itself, and `count` may only choose the plural. */
function checkArguments(path, id, args, places) {
  const given = matches(args, /\bARG_\w+\(\s*"(\w+)"/g);
  for (const name of places)
    if (!given.includes(name) && !['field', 'cause'].includes(name)) complain(`${path}: ${id} needs ${name}`);
  for (const name of given)
    if (!places.has(name) && name !== 'count') complain(`${path}: ${id} has no place for ${name}`);
}

const balanced = String.raw`(?:[^()]|\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\))*`;
check(
  'messages/server',
  filesIn(['base', 'engine', 'system', 'db', 'api', 'service'], '.c'),
  new RegExp(String.raw`\bMESSAGE\(\s*"(\w+)"(${balanced})\)`, 'g'),
);
check('messages/web', filesIn(['web'], '.js'), /\b(?:t|rich)\(\s*'(\w+)'/g);
