// Installs the packed npm package outside the checkout, and uses it in Node.js, TypeScript and
// Chromium.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../samples/autofill/browser.js';
import {
  NEWSPAPER_PATH,
  NINESIGHT,
  PUZZLE,
  ROOT,
  SOLUTION,
  TEMP_DIRECTORY,
  TIMEOUT_MS,
  loadVariantPuzzles,
  runPython,
  serveDirectory,
} from './support.js';
import { visitPage } from './user.js';

const PROJECT_DIRECTORY = join(TEMP_DIRECTORY, 'project');
const TOOL_MODULES = join(ROOT, 'tests/web/node_modules');
const SCREENSHOT_PATH = join(ROOT, 'samples/screenshot.png');

const getProjectPath = (name) => join(PROJECT_DIRECTORY, name);
const readProjectFile = (name) => readFileSync(getProjectPath(name));
const writeProjectFile = (name, content) => writeFileSync(getProjectPath(name), content);

/** Runs a program in the project, and returns its output. Fails unless it exits with 0. */
function runInProject(program, ...args) {
  const options = { cwd: PROJECT_DIRECTORY, encoding: 'utf8', timeout: TIMEOUT_MS };
  const { status, stdout, stderr } = spawnSync(program, args, options);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function installPackage() {
  const version = execFileSync(NINESIGHT, ['--version'], { encoding: 'utf8' }).match(/[\d.]+/)[0];
  mkdirSync(PROJECT_DIRECTORY);
  writeProjectFile('package.json', '{"type": "module"}');
  const tarballPath = join(ROOT, `build/ninesight-${version}.tgz`);
  runInProject('npm', 'install', '--offline', '--no-audit', '--no-fund', tarballPath);
  copyFileSync(NEWSPAPER_PATH, getProjectPath('photo.jpg'));
  const manual = readProjectFile('node_modules/ninesight/README.md').toString();
  writeProjectFile('example.js', manual.match(/```js\n(.*?)```/s)[1]);
  return createRequire(getProjectPath('package.json'))('ninesight');
}

/** Writes the screenshot in many encodings, and returns the names of the files. */
function createImageFiles() {
  return runPython(
    `from PIL import ImageOps
image = ImageOps.invert(Image.open(sys.argv[1]).convert("RGB"))  # a dark theme
image.thumbnail((800, 800))
gray = image.convert("L")
transparent = Image.merge("RGBA", [gray.point(lambda _: 0)] * 3 + [ImageOps.invert(gray)])
images = {"rgb.png": image, "gray.png": gray, "alpha.png": transparent, "rgb.webp": image,
          "bitmap.png": gray.point(lambda level: 255 * (level > 215), "1"), "rgb.bmp": image,
          "palette.gif": image.quantize(16), "palette.png": transparent.quantize(16),
          "gray.jpg": gray, "cmyk.jpg": image.convert("CMYK")}
for name, variant in images.items():
    variant.save(f"{sys.argv[2]}/{name}")
for orientation, method in {2: 0, 3: 3, 4: 1, 5: 5, 6: 2, 7: 6, 8: 4}.items():
    exif = Image.Exif()
    exif[0x112] = orientation
    images[f"exif-{orientation}.jpg"] = None
    image.transpose(method).save(f"{sys.argv[2]}/exif-{orientation}.jpg", exif=exif)
for mode in ["L", "RGB", "RGBA"]:
    open(f"{sys.argv[2]}/{mode}.raw", "wb").write(image.convert(mode).tobytes())
print(json.dumps({"names": list(images), "width": image.width, "height": image.height}))`,
    SCREENSHOT_PATH,
    PROJECT_DIRECTORY,
  );
}

const { createReader } = installPackage();

describe('the npm package in Node.js', () => {
  let reader;
  before(async () => (reader = await createReader()));
  after(() => reader.close());

  it('runs the documented example, and exits without close()', () => {
    const source = readProjectFile('example.js').toString();
    const lines = runInProject('node', '--input-type=module', '-e', source).split('\n');
    assert.equal(lines[0], SOLUTION);
    assert.match(lines[2], /^https:\/\/sudokupad\.app\//);
  });

  it('reads image files and pixels as the program reads the file', async () => {
    const { names, width, height } = createImageFiles();
    const expected = JSON.parse(runInProject(NINESIGHT, 'read', '--json', 'rgb.png'));
    const inputs = Object.fromEntries(names.map((name) => [name, readProjectFile(name)]));
    for (const name of ['L.raw', 'RGB.raw', 'RGBA.raw']) {
      inputs[name] = { data: readProjectFile(name), width, height, cannotBeCloned() {} };
    }
    const data = readProjectFile('RGBA.raw').map((byte, index) => (index % 4 === 3 ? 0 : byte));
    inputs.padded = { data, width, height };
    inputs.blob = new Blob([inputs['rgb.png']]);
    inputs.arrayBuffer = await inputs.blob.arrayBuffer();
    for (const [name, input] of Object.entries(inputs)) {
      const [{ solution, corners }] = await reader.read(input);
      assert.equal(solution, expected.solution, name);
      const errors = corners.flat().map((value, i) => Math.abs(value - expected.corners.flat()[i]));
      assert.ok(Math.max(...errors) < 3, `${name}: the corners are ${corners}`);
    }
  });

  it('has a method for each command, and accepts lists and absent options', async () => {
    const rows = PUZZLE.match(/.{9}/g).map((row) => [...row].map((cell) => Number(cell) || null));
    assert.equal(await reader.formatText(rows), PUZZLE);
    assert.equal(await reader.formatText(PUZZLE, 'line', { command: 'solve' }), SOLUTION);
    const fix = ['r1c1=9:entry', 'r1c2=24:notes'];
    const [played] = await reader.check(PUZZLE, { fix, rules: [], count: undefined, skip: null });
    assert.deepEqual([played.mistakes, played.notes], [['r1c1'], { r1c2: [2, 4] }]);
    assert.equal((await reader.hint(played))[0].steps[0].technique, 'mistake');
    assert.equal((await reader.validate(PUZZLE))[0].valid, true);
    assert.ok((await reader.rate(PUZZLE))[0].rating > 0);
    assert.ok((await reader.explain(PUZZLE))[0].steps.length > 1);
    const [{ rules }] = await reader.read(PUZZLE, { 'add-rules': ['diagonal', 'anti-king'] });
    assert.deepEqual(rules.toSorted(), ['anti-king', 'diagonal']);
  });

  it('reads its own results and links', async () => {
    for (const [records] of Object.values(loadVariantPuzzles(['killer', 'samurai', '16x16']))) {
      const results = await reader.explain(records, { shapes: true });
      const getSolutions = (grids) => grids.map(({ solution }) => solution);
      assert.deepEqual(getSolutions(await reader.solve(results)), getSolutions(records));
      if (records.length > 1) await assert.rejects(reader.formatText(results, 'fpuzzles'), /text/);
      else {
        const link = await reader.formatText(results, 'fpuzzles');
        assert.deepEqual(getSolutions(await reader.solve(link)), getSolutions(records));
      }
    }
  });

  it('names the cause of a failure, and stays usable', async () => {
    const blank = { data: new Uint8Array(100 * 100).fill(255), width: 100, height: 100 };
    const oversized = Buffer.from(readFileSync(SCREENSHOT_PATH));
    oversized.writeUInt32BE(1 << 20, 16); // the width in the header
    for (const [input, status, message] of [
      [blank, 'no-grid', /^no grid found/],
      [PUZZLE.slice(1), 'error', /80/],
      [readFileSync(SCREENSHOT_PATH).subarray(0, 200), 'error', /corrupt/],
      [readFileSync(NEWSPAPER_PATH).subarray(0, 30), 'error', /corrupt/],
      [oversized, 'error', /over the limit/],
      [Buffer.from('%PDF-1.7\n'), 'error', /PDF/],
    ]) {
      assert.equal((await reader.read(input))[0].status, status);
      const error = await reader.solve(input).catch((error) => error);
      assert.match(error.message, message);
      assert.equal(error.cause.status, status);
    }
    const floats = new Float32Array(100 * 100);
    for (const input of [null, 7, {}, { ...blank, width: 99 }, { ...blank, data: floats }]) {
      await assert.rejects(reader.read(input), TypeError);
    }
    await assert.rejects(reader.read(PUZZLE, { colour: 'red' }), /no option 'colour'/);
    assert.equal(await reader.track(blank), null);
    assert.equal((await reader.solve(readFileSync(NEWSPAPER_PATH)))[0].solution, SOLUTION);
  });

  it('rejects pending and later calls when it is closed', async () => {
    const pending = reader.solve(PUZZLE);
    reader.close();
    await assert.rejects(pending, /closed/);
    await assert.rejects(reader.solve(PUZZLE), /closed/);
  });
});

describe('the declarations of the npm package', () => {
  it('accept the example, every field and every name of the library, and reject misuse', () => {
    const { records, rules, formats } = runPython(`import os, typing
sys.path[:0] = ["tests/e2e", "src/apps/python"]
os.environ["NINESIGHT_LIBRARY"] = os.path.join(os.path.dirname("${NINESIGHT}"), "libninesight.so")
import ninesight
from record_requests import REQUESTS
ninesight._job.decode_record = lambda _, record: json.loads(record)
print(json.dumps({"rules": typing.get_args(ninesight.Rule),
                  "formats": typing.get_args(ninesight.TextFormat),
                  "records": [record for command, content, options in REQUESTS
                              for record in ninesight.results(content, command, **options)
                              if isinstance(record, dict)]}))`);
    writeProjectFile(
      'use.ts',
      `import type { AnyRecord, Rule, TextFormat } from 'ninesight';
${readProjectFile('example.js')}
export const records: AnyRecord[] = ${JSON.stringify(records, null, 1)};
export const rules: Rule[] = ${JSON.stringify(rules)};
export const formats: TextFormat[] = ${JSON.stringify(formats)};
const [record] = await reader.read({ data: new Uint8ClampedArray(4), width: 1, height: 1 });
if (record.status === 'solved') record.solution?.length;
// @ts-expect-error a record may have no grid
record.solution;
// @ts-expect-error no such command
reader.read('', { command: 'guess' });
// @ts-expect-error no such option
reader.solve('', { colour: 'red' });`,
    );
    runInProject(
      join(TOOL_MODULES, '.bin/tsc'),
      ...['--strict', '--noEmit', '--module', 'nodenext', '--lib', 'esnext', '--types', 'node'],
      ...['--typeRoots', join(TOOL_MODULES, '@types'), 'use.ts'],
    );
  });
});

describe('the npm package in Chromium', () => {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  /** Writes a page that imports `specifier`, and shows the solution of photo.jpg as its title. */
  function writePage(specifier) {
    writeProjectFile(
      'index.html',
      `<!doctype html><script type="module">
import { createReader } from '${specifier}';
const reader = await createReader();
const file = await (await fetch('photo.jpg')).blob();
const bitmap = await createImageBitmap(file);
const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
context.drawImage(bitmap, 0, 0);
const inputs = [file, context.getImageData(0, 0, bitmap.width, bitmap.height)];
const records = await Promise.all(inputs.map((input) => reader.read(input)));
document.title = records.flat().map(({ solution }) => solution).join();
</script>`,
    );
  }

  async function checkPage(test, directory) {
    const host = await serveDirectory(directory);
    test.after(host.stop);
    await visitPage(browser, host.url, 'desktop', async (_, page) => {
      await page.waitForFunction('document.title');
      assert.equal(await page.title(), `${SOLUTION},${SOLUTION}`);
    });
  }

  it('works as plain files', (test) => {
    writePage('./node_modules/ninesight/ninesight.js');
    return checkPage(test, PROJECT_DIRECTORY);
  });

  it('works through a bundler with its default settings', (test) => {
    writePage('ninesight');
    runInProject(join(TOOL_MODULES, '.bin/vite'), 'build', '--base', './');
    symlinkSync(NEWSPAPER_PATH, getProjectPath('dist/photo.jpg'));
    return checkPage(test, getProjectPath('dist'));
  });
});
