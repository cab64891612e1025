// Wraps a book_session of the library, which src/job/book_session.h documents.

/** @import { Library } from '../library.js' */
/** @import { StoredRecord } from './page_reader.js' */

/** Each method throws an Error with the library's message after a failure. */
export class Session {
  #library;
  #address;

  /**
   * @param {Library} library
   * @param {boolean} isMarking
   */
  constructor(library, isMarking) {
    this.#library = library;
    this.#address = library.wasm.book_session_new(Number(isMarking));
    if (!this.#address) throw new Error('out of memory: cannot allocate a session');
  }

  close() {
    this.#library.wasm.book_session_free(this.#address);
  }

  /** @type {(name: string, pageCount: number, isBook: boolean) => void} */
  addInput(name, pageCount, isBook) {
    this.#update('add_input', name, pageCount, Number(isBook));
  }

  /** @type {(inputIndex: number, page: number, record: StoredRecord) => void} */
  addRecord(inputIndex, page, { json, appearance = new Uint8Array() }) {
    this.#update('add_record', inputIndex, page, json, appearance, appearance.length);
  }

  /** @param {string} corrections the text of a corrections file */
  finish(corrections) {
    this.#update('finish', corrections);
  }

  /** @param {string} name */
  writeFile(name) {
    return this.#write('write_file', name);
  }

  /** @type {(inputIndex: number, page: number, record: StoredRecord) => string} */
  writeRecord(inputIndex, page, { json }) {
    return this.#write('write_record', inputIndex, page, json);
  }

  /** @type {(inputIndex: number, page: number) => string} */
  writeMarks(inputIndex, page) {
    return this.#write('write_marks', inputIndex, page);
  }

  /** @type {(name: string, ...values: (number | string | Uint8Array)[]) => number} */
  #call(name, ...values) {
    const { wasm, copyToHeap, freeAllocations } = this.#library;
    try {
      const numbers = values.map((value) =>
        typeof value === 'number' ? value : copyToHeap(value),
      );
      return wasm[`book_session_${name}`](this.#address, ...numbers);
    } finally {
      freeAllocations();
    }
  }

  /** @type {(name: string, ...values: (number | string | Uint8Array)[]) => void} */
  #update(name, ...values) {
    if (this.#call(name, ...values)) throw this.#createError();
  }

  /** @type {(name: string, ...values: (number | string)[]) => string} */
  #write(name, ...values) {
    const address = this.#call(name, ...values);
    if (!address) throw this.#createError();
    return this.#library.readString(address);
  }

  #createError() {
    return new Error(this.#library.readString(this.#call('get_error')));
  }
}
