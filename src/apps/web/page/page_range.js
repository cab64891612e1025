// Lists of pages such as "1-4, 7, 90-", in the syntax of a corrections file.

/**
 * Returns the first and last page of each range, or undefined if `text` is malformed.
 * @param {string} text
 */
function parseRanges(text) {
  const matches = text.split(',').map((part) => /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/.exec(part));
  if (!matches.every((match) => match !== null)) return undefined;
  return matches.map(([, first, dash, last]) => [
    Number(first),
    Number(dash ? last || Infinity : first),
  ]);
}

/**
 * Returns `text` without blanks, or undefined unless it names only pages up to `pageCount`.
 * @param {string} text
 * @param {number} pageCount
 */
export function normalizePageRange(text, pageCount) {
  const isValid = parseRanges(text)?.every(
    ([first, last]) =>
      first >= 1 && first <= Math.min(last, pageCount) && (last <= pageCount || last === Infinity),
  );
  return isValid || !text.trim() ? text.replace(/\s/g, '').replaceAll('–', '-') : undefined;
}

/**
 * @param {number} page
 * @param {string} text may be empty
 */
export const isInPageRange = (page, text) =>
  parseRanges(text)?.some(([first, last]) => page >= first && page <= last) ?? false;
