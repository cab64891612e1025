// Assembles the static app. Run it from the repository root:
//
//     node src/apps/web/bundle.js ninesight.wasm OUTPUT_DIRECTORY
import { copyFileSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { buildSync, transformSync } from 'esbuild';
import { writeServiceWorker } from './precache.js';

const [wasmPath, outputDirectory] = process.argv.slice(2);
const WEB_DIRECTORY = 'src/apps/web';
const PACKAGES_DIRECTORY = `${WEB_DIRECTORY}/node_modules`;
const TESSERACT_DIRECTORY = `${PACKAGES_DIRECTORY}/tesseract.js-core`;
const PDFJS_DIRECTORY = `${PACKAGES_DIRECTORY}/pdfjs-dist`;
/** The oldest browsers that the app supports. */
const BROWSER_TARGETS = ['chrome123', 'firefox132', 'safari18'];
/** In this order, so that static/engine.js replaces page/engine.js. */
const SOURCE_DIRECTORIES = ['page', 'module', 'static'];
const EXCLUDED_SOURCES = ['*.[ch]', '*.d.ts', 'head.html', 'books', 'service_worker.js'];
/** A JSDoc comment on lines of its own. The module omits these, to shorten the download. */
const JSDOC_COMMENT = /^ *\/\*\*(?:(?!\*\/).)*\*\/\n/gms;

/** @param {string} packageName */
const getDebianCopyrightPath = (packageName) => `/usr/share/doc/${packageName}/copyright`;

/** The source path of each additional file, by its name in the app. */
const ASSET_PATHS = {
  'ninesight.wasm': wasmPath,
  'tesseract.wasm': `${TESSERACT_DIRECTORY}/tesseract-core-simd-lstm.wasm`,
  'tesseract.js': `${TESSERACT_DIRECTORY}/tesseract-core-simd-lstm.js`,
  'digits_small.traineddata': 'models/weights/digits_small.traineddata',
  'digits_large.traineddata': 'models/weights/digits_large.traineddata',
  'symbols.traineddata': 'models/weights/symbols.traineddata',
};
/** Patterns of the files that are copied to books/. */
const BOOK_ASSET_PATTERNS = [
  '/usr/share/tesseract-ocr/5/tessdata/eng.traineddata',
  `${PDFJS_DIRECTORY}/standard_fonts/*.pfb`,
  // pdf.js has version 1 of these fonts, which is under the GPL. Version 2 is under the OFL.
  '/usr/share/fonts/truetype/liberation*/LiberationSans-*.ttf',
  `${PDFJS_DIRECTORY}/wasm/{jbig2,openjpeg}.wasm`,
];
const LICENSE_PATHS = {
  ninesight: 'LICENSE',
  tesseract: `${TESSERACT_DIRECTORY}/LICENSE`,
  'wasi-libc': getDebianCopyrightPath('wasi-libc'),
  leptonica: getDebianCopyrightPath('libleptonica-dev'),
  giflib: getDebianCopyrightPath('libgif-dev'),
  jpeg: getDebianCopyrightPath('libjpeg-dev'),
  libpng: getDebianCopyrightPath('libpng-dev'),
  libtiff: getDebianCopyrightPath('libtiff-dev'),
  libwebp: getDebianCopyrightPath('libwebp-dev'),
  zlib: getDebianCopyrightPath('zlib1g-dev'),
};

/** @param {string} path */
const readText = (path) => readFileSync(path, 'utf8');

/**
 * Returns the sorted paths that match `pattern`. Throws if there is none.
 * @param {string} pattern
 */
function findFiles(pattern) {
  const paths = globSync(pattern).sort();
  if (!paths.length) throw new Error(`no file matches ${pattern}`);
  return paths;
}

/**
 * @param {string} name of a file in `outputDirectory`
 * @param {(text: string) => string} transform
 */
function transformFile(name, transform) {
  const path = join(outputDirectory, name);
  writeFileSync(path, transform(readText(path)));
}

/**
 * Copies a source file. The page's scripts and style sheets are minified, while those of the module
 * stay readable, because the npm package has them too.
 * @param {string} path
 */
function copySource(path) {
  const [name, loader] = [basename(path), extname(path).slice(1)];
  copyFileSync(path, join(outputDirectory, name));
  if (loader !== 'js' && loader !== 'css') return;
  transformFile(name, (text) =>
    path.startsWith(`${WEB_DIRECTORY}/module/`)
      ? text.replace(JSDOC_COMMENT, '')
      : transformSync(text, { loader, minify: true, target: BROWSER_TARGETS }).code,
  );
}

/** @type {(name: string, text: string) => string} */
const formatLicense = (name, text) => `==== ${name}\n\n${text}`;

/**
 * Returns the licences of the npm packages among `inputPaths`, and of the assets for books.
 * @param {string[]} inputPaths
 */
function collectBookLicenses(inputPaths) {
  const packageDirectories = new Set(
    inputPaths.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const paths = [
    ...[...packageDirectories].sort().map((directory) => `${directory}/LICEN[CS]E*`),
    `${PDFJS_DIRECTORY}/{cmaps/LICENSE,standard_fonts/LICENSE_FOXIT}`,
    getDebianCopyrightPath('fonts-liberation2'),
    `${PDFJS_DIRECTORY}/wasm/LICENSE*{JBIG2,OPENJPEG}`,
    getDebianCopyrightPath('tesseract-ocr-eng'),
  ].flatMap(findFiles);
  return paths
    .map((path) => formatLicense(path.replace(/.*(node_modules|doc)\//, ''), readText(path)))
    .join('\n\n');
}

/** Writes books/, which has everything that only books need. */
function bundleBooks() {
  const directory = join(outputDirectory, 'books');
  const { metafile } = buildSync({
    entryPoints: [`${WEB_DIRECTORY}/static/books/worker.js`],
    outdir: directory,
    external: ['library', 'platform', 'file_types', 'truncation'].map((name) => `../${name}.js`),
    bundle: true,
    splitting: true,
    format: 'esm',
    minify: true,
    target: BROWSER_TARGETS,
    metafile: true,
  });
  for (const path of BOOK_ASSET_PATTERNS.flatMap(findFiles))
    copyFileSync(path, join(directory, basename(path)));
  // One file instead of 168, which would each need a request to work offline.
  const cmaps = findFiles(`${PDFJS_DIRECTORY}/cmaps/*.bcmap`).map((path) => [
    basename(path),
    readFileSync(path, 'base64'),
  ]);
  writeFileSync(join(directory, 'cmaps.json'), JSON.stringify(Object.fromEntries(cmaps)));
  const bundledPaths = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  writeFileSync(join(directory, 'licences.txt'), collectBookLicenses(bundledPaths));
}

rmSync(outputDirectory, { recursive: true, force: true });
mkdirSync(outputDirectory, { recursive: true });
for (const directory of SOURCE_DIRECTORIES.map((name) => join(WEB_DIRECTORY, name))) {
  for (const name of globSync('*', { cwd: directory, exclude: EXCLUDED_SOURCES })) {
    copySource(join(directory, name));
  }
}
for (const [name, path] of Object.entries(ASSET_PATHS)) {
  copyFileSync(path, join(outputDirectory, name));
}

const headElements = readText(`${WEB_DIRECTORY}/static/head.html`);
const [modelCredits] =
  /(?<=## Data and credits\n\n).*?(?=\n\n)/s.exec(readText('models/README.md')) ?? [];
if (!modelCredits) throw new Error('models/README.md has no table under "Data and credits"');
const licenses = [
  ...Object.entries(LICENSE_PATHS).map(([name, path]) => formatLicense(name, readText(path))),
  formatLicense('models', modelCredits),
];
// Without these globals, the loader neither uses CommonJS in Node.js nor makes bundlers resolve it.
transformFile(
  'tesseract.js',
  (text) =>
    `let process, require, module, exports, define, __dirname, __filename;\n${text}\nexport default TesseractCore;\n`,
);
transformFile('index.html', (text) => text.replace('  <title>', `${headElements}  <title>`));
transformFile('licences.txt', (text) => [text, ...licenses].join('\n\n'));

bundleBooks();
writeServiceWorker(outputDirectory);
