// Recognizes the files that have pages, by their first bytes.

const HEADER_BYTES = 1024;

/** @param {Blob} file */
const readHeader = (file) => file.slice(0, HEADER_BYTES).text();

/** @param {Blob} file */
export const isPdfFile = async (file) => (await readHeader(file)).includes('%PDF-');

/**
 * Whether `file` starts like a PDF, a TIFF or a ZIP archive.
 * @param {Blob} file
 */
export async function isPagedFile(file) {
  return (
    (await isPdfFile(file)) || /^(II[*+]\0|MM\0[*+]|PK\p{Cc}{2})/u.test(await readHeader(file))
  );
}
