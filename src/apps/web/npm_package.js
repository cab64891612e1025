// Assembles the npm package from the files of the static app that ninesight.js needs. Run it from
// the repository root:
//
//     node src/apps/web/npm_package.js APP_DIRECTORY OUTPUT_DIRECTORY VERSION DESCRIPTION
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import appManifest from './package.json' with { type: 'json' };

const [appDirectory, outputDirectory, version, description] = process.argv.slice(2);
const ENTRY_POINT = 'ninesight.js';
/** The forms by which bundlers find a file too. */
const FILE_REFERENCE = /(?:from |import\(|new URL\()'\.\/([\w.-]+\.\w+)'/g;
const COMMENT = /^\s*(\/\/|\/?\*).*/gm;

/** The source path of each additional file, by its name in the package. */
const ASSET_PATHS = {
  'ninesight.d.ts': 'src/apps/web/module/api.d.ts',
  'README.md': 'docs/javascript.md',
  LICENSE: 'LICENSE',
  'licences.txt': join(appDirectory, 'licences.txt'),
};

const MANIFEST = {
  name: 'ninesight',
  version,
  description,
  keywords: ['sudoku', 'ocr', 'solver', 'webassembly'],
  license: 'MIT AND Apache-2.0',
  type: 'module',
  main: `./${ENTRY_POINT}`,
  types: './ninesight.d.ts',
  exports: {
    '.': { types: './ninesight.d.ts', default: `./${ENTRY_POINT}` },
    './package.json': './package.json',
  },
  engines: appManifest.engines,
};

/** Returns the names of the entry point and of every file that it refers to, directly or not. */
function findModuleFiles() {
  const names = new Set([ENTRY_POINT]);
  for (const name of names) {
    if (!name.endsWith('.js')) continue;
    const code = readFileSync(join(appDirectory, name), 'utf8').replace(COMMENT, '');
    for (const [, reference] of code.matchAll(FILE_REFERENCE)) names.add(reference);
  }
  return names;
}

rmSync(outputDirectory, { recursive: true, force: true });
mkdirSync(outputDirectory, { recursive: true });
for (const name of findModuleFiles()) {
  copyFileSync(join(appDirectory, name), join(outputDirectory, name));
}
for (const [name, path] of Object.entries(ASSET_PATHS)) {
  copyFileSync(path, join(outputDirectory, name));
}
writeFileSync(join(outputDirectory, 'package.json'), `${JSON.stringify(MANIFEST, null, 2)}\n`);
