// The files that were opened together, and the results of their pages. The library treats each file
// as an input of `batch`, while the app's page sees one sequence of pages, as it does for a ZIP.
import { isPdfFile } from '../file_types.js';
import { ImageInput } from './image_input.js';
import { InputError } from './input.js';
import { PageReader, createFailedPage } from './page_reader.js';
import { PdfInput } from './pdf_input.js';
import { Session } from './session.js';

/** @import { BookSettings } from '../engine_interface.js' */
/** @import { Library } from '../library.js' */
/** @import { BookInput } from './input.js' */
/** @import { StoredRecord } from './page_reader.js' */

/**
 * @typedef {object} Source one file
 * @property {number} index in the collection
 * @property {File} file
 * @property {string} name unique in the collection
 * @property {PdfInput | ImageInput} input
 * @property {number} pageOffset the number of pages in the earlier files
 * @property {string} [failure] why the file could not be opened; it then counts as one page
 *
 * @typedef {object} Page
 * @property {Source} source
 * @property {number} number within its file, from 1
 * @property {{records: Blob, appearances: StoredRecord['appearance'][], crops: Blob[]}} [result]
 *   once it has been read. A browser can move a Blob to the disk, which keeps the memory flat.
 */

/** MAX_PAGES of the library. */
const MAX_FILE_PAGES = 10_000;

/**
 * Returns `name` in a form that is not among `usedNames` and can start a line of corrections. Some
 * phones give every photo the same name.
 * @param {string} name
 * @param {string[]} usedNames
 */
function createUniqueName(name, usedNames) {
  const baseName = name.replace(/^[#\s,;]+|[\s,;]+$|\p{Cc}/gu, '') || 'file';
  let uniqueName = baseName;
  for (let number = 2; usedNames.includes(uniqueName); number++) {
    uniqueName = baseName.replace(/(\.\w+)?$/, `-${number}$&`);
  }
  return uniqueName;
}

export class Collection {
  /** @type {Source[]} */
  sources = [];
  /** @type {Page[]} of all files */
  pages = [];
  #pageReader;
  /** @type {BookInput | undefined} the only input that may hold memory */
  #activeInput;
  /** @type {Promise<unknown>} settles when the last call of useInput() has finished */
  #inputQueue = Promise.resolve();

  /** @param {Library} library */
  constructor(library) {
    this.library = library;
    this.#pageReader = new PageReader(library);
  }

  /**
   * Rejects with an InputError if a PDF needs another password, or the only file cannot be opened.
   * @param {File[]} files
   * @param {string} [password]
   */
  async addFiles(files, password) {
    for (const file of files) {
      const input = (await isPdfFile(file))
        ? new PdfInput(file, password, this.library.wasm.get_page_dpi)
        : new ImageInput(file);
      const name = createUniqueName(
        file.name,
        this.sources.map((source) => source.name),
      );
      /** @type {Source} */
      const source = {
        index: this.sources.length,
        file,
        name,
        input,
        pageOffset: this.pages.length,
      };
      try {
        if (input instanceof PdfInput) await this.useInput(input, () => input.open());
        if (input.pageCount > MAX_FILE_PAGES) {
          throw new InputError(
            'too-large',
            `${input.pageCount} pages is over the limit of ${MAX_FILE_PAGES}`,
          );
        }
      } catch (error) {
        if (files.length === 1 || !(error instanceof InputError) || error.code === 'password')
          throw error;
        source.failure = error.message;
      }
      this.sources.push(source);
      const length = source.failure ? 1 : input.pageCount;
      this.pages.push(...Array.from({ length }, (_, index) => ({ source, number: index + 1 })));
    }
  }

  /**
   * Runs `action` after all earlier ones have finished.
   * @template T
   * @param {BookInput} input the one that `action` uses
   * @param {() => Promise<T>} action
   */
  useInput(input, action) {
    const result = this.#inputQueue.then(async () => {
      if (this.#activeInput !== input) await this.#activeInput?.release();
      this.#activeInput = input;
      return action();
    });
    this.#inputQueue = result.then(
      () => {},
      () => {},
    ); // the caller handles the result
    return result;
  }

  /**
   * Returns the uncorrected records of `page`. It is recognized only once.
   * @param {Page} page
   * @returns {Promise<StoredRecord[]>}
   */
  async getRecords(page) {
    const { records, appearances } =
      page.result ??
      (await this.useInput(
        page.source.input,
        async () => (page.result ??= await this.#readPage(page)),
      ));
    const lines = (await records.text()).split('\n');
    return appearances.map((appearance, index) => ({ json: lines[index], appearance }));
  }

  /**
   * Proofreads or marks `pages`, and calls `action` with the finished session.
   * @template T
   * @param {Page[]} pages
   * @param {BookSettings} settings
   * @param {AbortSignal} signal
   * @param {(session: Session) => T | Promise<T>} action
   */
  async useSession(pages, { corrections, isMarking }, signal, action) {
    const session = new Session(this.library, isMarking);
    try {
      for (const { name, input, failure } of this.sources) {
        session.addInput(name, failure ? 1 : input.pageCount, input instanceof PdfInput);
      }
      for (const page of pages) {
        const records = await this.getRecords(page);
        signal.throwIfAborted();
        for (const record of records) session.addRecord(page.source.index, page.number, record);
      }
      session.finish(this.convertCorrections(corrections));
      return await action(session);
    } finally {
      session.close();
    }
  }

  /**
   * Replaces the sequential page numbers in `corrections` with the file names and page numbers
   * that `batch` expects.
   * @param {string} corrections
   */
  convertCorrections(corrections) {
    if (this.sources.length === 1) return corrections;
    return corrections.replace(/^page (\d+)/gm, (_, pageNumber) => {
      const { source, number } = this.pages[pageNumber - 1];
      return `${source.name}, page ${number}`;
    });
  }

  /**
   * Gives a record, or a grid of a finding, its sequential page number, and the name of its file.
   * @template {{source: string, page: number}} T
   * @param {T} location
   */
  convertLocation(location) {
    const source =
      this.sources.length > 1 && this.sources.find(({ name }) => name === location.source);
    if (!source) return location;
    const memberPage = source.input instanceof PdfInput ? location.page : null;
    return {
      ...location,
      page: source.pageOffset + location.page,
      member: source.name,
      member_page: memberPage,
    };
  }

  /** @param {Page} page */
  async #readPage({ source: { input, name, failure }, number }) {
    const { records, crops } = failure
      ? createFailedPage(name, number, failure)
      : await this.#pageReader.readPage(input, name, number).catch((error) => {
          if (error instanceof InputError) throw error;
          return createFailedPage(name, number, error.message);
        });
    return {
      records: new Blob(records.map(({ json }) => `${json.trimEnd()}\n`)),
      appearances: records.map(({ appearance }) => appearance),
      crops,
    };
  }
}
