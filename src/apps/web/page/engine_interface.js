// The interface between the page and an engine, which runs ninesight's commands. page/engine.js
// implements it with `ninesight serve`, and static/engine.js with the WebAssembly module.

/** @import { Photo } from './photo.js' */
/** @import { AnyRecord, GridRecord } from './records.js' */

/**
 * @typedef {Record<string, string | number | boolean>} EngineOptions as in docs/http-api.md
 * @typedef {(record: AnyRecord, pageCount: number) => void} RecordHandler
 *
 * @typedef {object} EngineRequest
 * @property {string | Blob | Photo} input puzzles as text, a user's file, or a decoded image. Only
 *   in a Blob may a bare line of text be a board of another size than 9 x 9.
 * @property {EngineOptions} [options]
 * @property {string} [password] of a PDF
 * @property {AbortSignal} [signal]
 * @property {RecordHandler} [onRecord] receives each record as it arrives; the command then
 *   resolves to an empty array
 * @property {(message: string) => void} [onWarning] receives a warning about a rendered file
 *
 * @typedef {object} TrackResult
 * @property {GridRecord | null} record the tracked grid with its geometry, or null if there is none
 * @property {string} advice how to move the camera; empty if the reading is confident
 *
 * @typedef {'read' | 'solve' | 'hint' | 'explain'} Command
 *
 * @typedef {object} BookSettings
 * @property {string} corrections the text of a corrections file
 * @property {boolean} isMarking as `batch --check`
 *
 * @typedef {'book.pdf' | 'report.html' | 'marks.csv' | 'results.csv' | 'puzzles.sdm' |
 *   'results.jsonl' | 'findings.jsonl' | 'corrections.txt'} OutputName as in docs/books.md;
 *   'book.pdf' is the solved or marked copy
 *
 * @typedef {object} OutputFile
 * @property {Blob} blob
 * @property {string} [sourceName] of the file that it is a copy of, in a book of several files
 * @property {string} [warning]
 *
 * @typedef {object} BookReader the pages of several files are numbered in one sequence
 * @property {boolean} canMark whether it supports `isMarking`
 * @property {OutputName[]} outputNames those that `createOutput` supports
 * @property {(settings: BookSettings, signal: AbortSignal, onRecord: RecordHandler) =>
 *   Promise<void>} check gives the records of each page, and then the findings, the sheets and the
 *   skipped checks
 * @property {(page: number, signal: AbortSignal) => Promise<Blob | null>} renderPage
 * @property {(name: OutputName, settings: BookSettings, signal: AbortSignal) =>
 *   Promise<OutputFile[]>} createOutput
 * @property {() => void} close frees its memory; later calls reject
 *
 * @typedef {object} Engine
 * @property {(command: Command, request: EngineRequest) => Promise<AnyRecord[]>} runCommand
 * @property {(route: 'page' | 'book', request: EngineRequest) => Promise<Blob>} [renderFile]
 *   renders one page as an image, or the solved book; absent if the engine has `openBook`
 * @property {(files: File[], password?: string) => BookReader} [openBook] opens PDFs and images on
 *   this device; if it is absent, a book is one file, which `runCommand` reads
 * @property {(frame: ImageData) => Promise<TrackResult>} [trackFrame] processes the next frame of a
 *   video; absent if the engine is too slow for the live camera
 */

export {};
