// Helpers that format English text.

/**
 * Returns a phrase such as "1 cell" or "2 cells".
 * @param {number} count
 * @param {string} singular
 * @param {string} [plural]
 */
export const formatCount = (count, singular, plural = `${singular}s`) =>
  `${count} ${count === 1 ? singular : plural}`;

/** @param {string} text */
export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} fileName */
export const removeExtension = (fileName) => fileName.replace(/\.\w+$/, '');
