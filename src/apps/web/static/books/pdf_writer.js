// Puts the library's marks on the pages of a PDF with LibPDF, as src/host/pdf does with libqpdf.
import { PDF, PdfArray, PdfDict, PdfName, PdfNumber, PdfStream } from '@libpdf/core';
import { InputError } from './input.js';

/** @import { PDFPage, PdfObject, PdfRef } from '@libpdf/core' */
/** @import { Library } from '../library.js' */
/** @import { Matrix } from './input.js' */

// As in src/core/render/pdf_marks.h.
const TINT_NAME = 'NinesightVeil';
const TINT_OPACITY = 0.2;

const IMAGE_POINTS_PER_PIXEL = 72 / 200;
const MAX_FIELD_DEPTH = 16;
// Annotation flags.
const HIDDEN_OR_NO_VIEW = 0x02 | 0x20;
const PRINTED_READ_ONLY_LOCKED = 0x04 | 0x40 | 0x80;
const SIGNATURE_WARNING =
  'the copy has no digital signature: the marks would invalidate that of the original';

const encoder = new TextEncoder();

/** @param {number[]} values */
const createNumberArray = (values) => new PdfArray(values.map((value) => PdfNumber.of(value)));

/** @param {number[]} matrix */
const formatTransform = (matrix) => `${matrix.map((value) => value.toFixed(5)).join(' ')} cm\n`;

const createTintState = () => PdfDict.of({ ca: PdfNumber.of(TINT_OPACITY) });

class MarkWriter {
  /** @param {PDF} pdf */
  constructor(pdf) {
    this.pdf = pdf;
    this.resolve = (/** @type {PdfRef} */ reference) => pdf.getObject(reference);
  }

  /**
   * @param {string} content
   * @param {Record<string, PdfObject>} [entries]
   */
  createStream(content, entries = {}) {
    return this.pdf.createStream(entries, encoder.encode(content));
  }

  /**
   * Returns the dictionaries in the array `key` of `parent`, each with the array's own item.
   * @param {PdfDict | undefined} parent
   * @param {string} key
   */
  listDictionaries(parent, key) {
    const array = parent?.getArray(key, this.resolve) ?? new PdfArray();
    return array.toArray().flatMap((item, index) => {
      const dictionary = array.at(index, this.resolve);
      return dictionary instanceof PdfDict ? { item, dictionary } : [];
    });
  }

  /**
   * Adds a resource to copies of the dictionaries, which pages may share or inherit.
   * @param {PDFPage} page
   * @param {string} category
   * @param {string} name
   * @param {PdfObject} value
   */
  addResource(page, category, name, value) {
    const resources = page.resolveInheritedResources()?.clone() ?? new PdfDict();
    const entries = resources.getDict(category, this.resolve)?.clone() ?? new PdfDict();
    entries.set(name, value);
    resources.set(category, entries);
    page.dict.set('Resources', resources);
  }

  /**
   * Removes the signed fields from the array `key` of `parent`, and from their descendants.
   * @param {PdfDict | undefined} parent
   * @param {string} key
   * @param {Set<PdfDict>} visitedFields
   * @returns {boolean} whether there were any
   */
  removeSignedFields(parent, key, visitedFields = new Set()) {
    const fields = this.listDictionaries(parent, key);
    const keptFields = fields.filter(({ dictionary }) => !this.#isSignedField(dictionary));
    let hasSignature = keptFields.length < fields.length;
    if (hasSignature) parent?.set(key, new PdfArray(keptFields.map(({ item }) => item)));
    for (const { dictionary } of keptFields.filter(
      (field) => !visitedFields.has(field.dictionary),
    )) {
      visitedFields.add(dictionary);
      if (this.removeSignedFields(dictionary, 'Kids', visitedFields)) hasSignature = true;
    }
    return hasSignature;
  }

  /** Returns whether the document had a signature, which any change would invalidate. */
  removeSignatures() {
    const catalog = this.pdf.getCatalog();
    const form = catalog.getDict('AcroForm', this.resolve);
    const permissions = catalog.getDict('Perms', this.resolve);
    const hasSignature = [
      this.removeSignedFields(form, 'Fields'),
      ...this.pdf.getPages().map(({ dict }) => this.removeSignedFields(dict, 'Annots')),
      permissions?.has('DocMDP') || permissions?.has('UR3'),
    ].some(Boolean);
    if (hasSignature) {
      catalog.delete('Perms');
      catalog.delete('DSS');
      form?.delete('SigFlags');
    }
    return hasSignature;
  }

  /**
   * Wraps the content of `page`, so that the marks start from the initial graphics state even if
   * that content has unbalanced q and Q operators.
   * @param {Library} library
   * @param {PDFPage} page
   * @param {string} content
   */
  appendContent({ wasm, copyToHeap, callWithOutputs, freeAllocations }, page, content) {
    const single = page.dict.get('Contents', this.resolve);
    const streams =
      single instanceof PdfStream
        ? [{ item: /** @type {PdfObject} */ (page.dict.get('Contents')), dictionary: single }]
        : this.listDictionaries(page.dict, 'Contents');
    const bytes = joinStreams(streams.map(({ dictionary }) => dictionary));
    const [, restoreCount, saveCount] = callWithOutputs(2, (output) =>
      wasm.module_measure_nesting(copyToHeap(bytes), bytes.length, output),
    );
    freeAllocations();
    const prefix = this.createStream('q\n'.repeat(restoreCount + 1));
    const suffix = this.createStream(`${'\nQ'.repeat(saveCount + 1)}\nq ${content}Q\n`);
    page.dict.set('Contents', PdfArray.of(prefix, ...streams.map(({ item }) => item), suffix));
    this.addResource(page, 'ExtGState', TINT_NAME, createTintState());
  }

  /**
   * Repeats `content` in a stamp above the annotations that may cover it.
   * @param {PDFPage} page
   * @param {string} content
   */
  addOverlay(page, content) {
    const annotations = this.listDictionaries(page.dict, 'Annots');
    const boxes = annotations.flatMap(({ dictionary }) => this.#listCoveredBoxes(dictionary));
    if (!boxes.length) return;
    const bounds = createNumberArray(
      [Math.min, Math.min, Math.max, Math.max].map((select, side) =>
        select(...boxes.map((box) => box[side])),
      ),
    );
    const clipPath = boxes
      .map(([left, bottom, right, top]) => [left, bottom, right - left, top - bottom])
      .map((operands) => `${operands.map((value) => value.toFixed(3)).join(' ')} re\n`);
    const appearance = this.createStream(`${clipPath.join('')}W n\n${content}`, {
      Subtype: PdfName.of('Form'),
      BBox: bounds,
      Resources: PdfDict.of({ ExtGState: PdfDict.of({ [TINT_NAME]: createTintState() }) }),
    });
    const stamp = this.pdf.createDict({
      Type: PdfName.of('Annot'),
      Subtype: PdfName.of('Stamp'),
      Name: PdfName.of('Ninesight'),
      F: PdfNumber.of(PRINTED_READ_ONLY_LOCKED),
      Rect: bounds,
      AP: PdfDict.of({ N: appearance }),
    });
    page.dict.set('Annots', PdfArray.of(...annotations.map(({ item }) => item), stamp));
  }

  async save() {
    const bytes = /** @type {Uint8Array<ArrayBuffer>} */ (await this.pdf.save());
    return new Blob([bytes], { type: 'application/pdf' });
  }

  /** @param {PdfDict} field */
  #isSignedField(field) {
    /** @type {PdfDict[]} */
    const lineage = [];
    /** @type {PdfDict | undefined} */
    let ancestor = field;
    for (
      ;
      ancestor && lineage.length < MAX_FIELD_DEPTH;
      ancestor = ancestor.getDict('Parent', this.resolve)
    ) {
      lineage.push(ancestor);
    }
    return (
      lineage.some((item) => item.getName('FT', this.resolve)?.value === 'Sig') &&
      lineage.some((item) => item.getDict('V', this.resolve))
    );
  }

  /**
   * Returns the rectangle of `annotation`, or none if it cannot hide the page. A popup is a window,
   * and a link without an appearance has at most a border.
   * @param {PdfDict} annotation
   */
  #listCoveredBoxes(annotation) {
    const subtype = annotation.getName('Subtype', this.resolve)?.value;
    const flags = annotation.getNumber('F', this.resolve)?.value ?? 0;
    if (
      flags & HIDDEN_OR_NO_VIEW ||
      subtype === 'Popup' ||
      (subtype === 'Link' && !annotation.has('AP'))
    )
      return [];
    const rectangle = annotation.getArray('Rect', this.resolve);
    const [x1, y1, x2, y2] = [0, 1, 2, 3].map((index) => {
      const number = rectangle?.at(index, this.resolve);
      return number instanceof PdfNumber ? number.value : NaN;
    });
    const box = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
    return box.some(Number.isNaN) ? [] : [box];
  }
}

/**
 * Returns the decoded data of `streams`, or nothing if any is corrupt.
 * @param {PdfDict[]} streams
 */
function joinStreams(streams) {
  try {
    const parts = streams.map((stream) => /** @type {PdfStream} */ (stream).getDecodedData());
    const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length + 1, 0));
    let offset = 0;
    for (const part of parts) {
      bytes.set(part, offset);
      bytes[offset + part.length] = '\n'.charCodeAt(0);
      offset += part.length + 1;
    }
    return bytes;
  } catch {
    return new Uint8Array();
  }
}

/**
 * Returns a copy of `file` with marks. It keeps the text, the bookmarks and the encryption.
 * @param {Library} library
 * @param {File} file
 * @param {string | undefined} password
 * @param {({marks: string, matrix: Matrix} | null)[]} pages null for a page without marks
 */
export async function appendMarks(library, file, password, pages) {
  const bytes = await file.bytes().catch(() => {
    throw new InputError('file-changed', 'the file has changed or moved');
  });
  // An unencrypted file, or one with only an owner password, needs no credentials.
  const pdf = await PDF.load(bytes, { credentials: password }).catch(() => null);
  if (!pdf || (pdf.isEncrypted && !pdf.isAuthenticated) || pdf.getPageCount() !== pages.length) {
    throw new InputError('unwritable-pdf', 'LibPDF and pdf.js disagree about the pages of the PDF');
  }
  const writer = new MarkWriter(pdf);
  const wasSigned = writer.removeSignatures();
  for (const [index, page] of pdf.getPages().entries()) {
    if (!pages[index]) continue;
    const content = formatTransform(pages[index].matrix) + pages[index].marks;
    writer.appendContent(library, page, content);
    writer.addOverlay(page, content);
  }
  return { blob: await writer.save(), warning: wasSigned ? SIGNATURE_WARNING : undefined };
}

/**
 * Returns a PDF with a page for each image.
 * @param {{jpeg: Blob, width: number, height: number, marks: string}[]} pages the size is in the
 *   units of the marks
 */
export async function createImageBook(pages) {
  const writer = new MarkWriter(PDF.create());
  const scale = IMAGE_POINTS_PER_PIXEL;
  for (const { jpeg, width, height, marks } of pages) {
    const page = writer.pdf.addPage({ width: width * scale, height: height * scale });
    writer.addResource(page, 'XObject', 'Scan', writer.pdf.embedJpeg(await jpeg.bytes()).ref);
    writer.addResource(page, 'ExtGState', TINT_NAME, createTintState());
    const pageTransform = formatTransform([scale, 0, 0, -scale, 0, height * scale]);
    const imageTransform = formatTransform([width, 0, 0, -height, 0, height]);
    page.dict.set(
      'Contents',
      writer.createStream(`${pageTransform}q ${imageTransform}/Scan Do Q\n${marks}`),
    );
  }
  return writer.save();
}
