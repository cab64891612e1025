// The types of ninesight.js (docs/javascript.md) and of its records (docs/record.md). The npm
// package ships this file as ninesight.d.ts.

/** Starts a worker thread, and resolves once it has loaded the library and its models. */
export function createReader(): Promise<Reader>;

/** Runs jobs in its worker thread, one at a time and in the order of the calls. */
export interface Reader {
  /**
   * Runs `options.command`, by default `read`, and resolves to all its records. An image without a
   * grid, or a malformed puzzle, gives a record too.
   */
  read(input: Input, options?: JobOptions & { findings?: false }): Promise<PageRecord[]>;
  read(input: Input, options?: JobOptions): Promise<AnyRecord[]>;
  /** Gives each puzzle with its `solution`. */
  solve: PuzzleCommand;
  /** Gives each puzzle with the `verdict` and `mistakes` of the player's entries. */
  check: PuzzleCommand;
  /** Gives each puzzle with `valid` and `complete`. */
  validate: PuzzleCommand<'valid' | 'complete'>;
  /** Gives each puzzle with the easiest next step as the last of `steps`. */
  hint: PuzzleCommand<'steps'>;
  /** Gives each puzzle with all the `steps` to the solution. */
  explain: PuzzleCommand<'steps'>;
  /** Gives each puzzle with `rating` and `difficulty`. */
  rate: PuzzleCommand<'rating' | 'difficulty'>;
  /**
   * Resolves to each puzzle of `input` in `format`, or with the command `solve` to each solution.
   * Rejects like `solve`, and also if a puzzle has no such text.
   */
  formatText(
    input: Input,
    format?: TextFormat,
    options?: Omit<Options, 'format'> & { command?: 'read' | 'solve' },
  ): Promise<string>;
  /**
   * Processes the next frame of a video. Resolves to the tracked grid, or null if there is none.
   */
  track(frame: Pixels, options?: Omit<JobOptions, 'findings'>): Promise<GridRecord | null>;
  /** Set by `track`: how to adjust the camera. Empty once the grid is read with confidence. */
  advice: string;
  /** Stops the worker. Pending and later calls reject. */
  close(): void;
}

/**
 * Resolves to a record for each grid, which has `Fields`. If the input has no grid or a malformed
 * puzzle, it rejects with an Error whose `cause` is that GridlessRecord.
 */
export type PuzzleCommand<Fields extends keyof GridRecord = never> = (
  input: Input,
  options?: Options,
) => Promise<(GridRecord & Required<Pick<GridRecord, Fields>>)[]>;

/** An image without row padding, such as an ImageData. */
export interface Pixels {
  /** For each pixel 4 bytes (RGBA), 3 (RGB) or 1 (gray). Transparent pixels are white. */
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

/** A puzzle as the fields of a record. Every GridRecord is one. */
export type Puzzle = Partial<Omit<GridRecord, 'givens'>> & { givens: string | Rows };

/** The rows of a board. An empty cell is 0 or null. */
export type Rows = readonly (readonly (number | null)[])[];

/** A string is puzzles as text, or a link. Bytes and a Blob are an image file or a text file. */
export type Input =
  Pixels | string | Uint8Array | ArrayBuffer | Blob | Rows | Puzzle | readonly Puzzle[];

export type Command = 'read' | 'solve' | 'check' | 'validate' | 'hint' | 'explain' | 'rate';

// prettier-ignore
export type TextFormat =
  | 'line' | 'grid' | 'sdk' | 'json' | 'link' | 'marks' | '729' | 's9b' | 'fpuzzles' | 'sudokupad';

// prettier-ignore
export type Rule =
  | 'diagonal' | 'hyper' | 'jigsaw' | 'killer' | 'samurai' | 'thermo' | 'arrow' | 'kropki'
  | 'consecutive' | 'xv' | 'greater-than' | 'odd-even' | 'whisper' | 'renban' | 'palindrome'
  | 'quadruple' | 'sandwich' | 'little-killer' | 'rising-diagonal' | 'falling-diagonal'
  | 'anti-knight' | 'anti-king' | 'non-consecutive' | 'disjoint-groups' | 'negative-kropki'
  | 'negative-xv' | 'negative-consecutive';

/** The job options of docs/job-options.md. An undefined or null value selects the default. */
export interface Options {
  /** The input's name in the records. */
  source?: string;
  page?: number;
  /** Selects one grid, counted from 1. */
  grid?: number;
  /** Lets a bare line of text be a board of another size than 9 x 9. */
  'any-size'?: boolean;
  /** Replaces the detected rules. A string is "classic", or names separated by commas. */
  rules?: string | readonly Rule[];
  'add-rules'?: string | readonly Rule[];
  /** Corrections such as "r3c4=7" and "r1c1=2:entry". */
  fix?: string | readonly string[];
  /** Lines of a corrections file. */
  corrections?: string | readonly string[];
  /** Adds the record's `text`. */
  format?: TextFormat;
  /** Omits entries and notes from `text`. */
  givens?: boolean;
  /** For `solve`: counts up to this many solutions. */
  count?: number;
  level?: 1 | 2 | 3;
  /** For `hint`: the number of steps to skip. */
  skip?: number;
  /** For `hint`: adds the record's `candidates`. */
  candidates?: boolean;
  /** Adds the record's `geometry`. */
  shapes?: boolean;
}

export interface JobOptions extends Options {
  command?: Command;
  /** Proofreads the input. The findings follow the last record. */
  findings?: boolean;
}

export type PageRecord = GridRecord | GridlessRecord;
export type AnyRecord = PageRecord | Finding | { unchecked: string };

/**
 * The result for one grid. A board is a string with one character for each cell, row by row, and
 * "." for an empty one. A cell's name is like "r1c2".
 */
export interface GridRecord {
  source: string;
  page: number;
  grid: number;
  status: 'solved' | 'conflict' | 'no-solution' | 'many-solutions' | 'too-hard';
  givens: string;
  entries: string;
  /** Null unless there is exactly one. */
  solution: string | null;
  /** False if anything may be misread. */
  sure: boolean;
  doubtful: string[];
  repaired: string[];
  conflicts: Conflict[];
  verdict: 'blank' | 'unfinished' | 'correct' | 'mistakes';
  mistakes: string[];
  notes: Record<string, number[]>;
  advice?: string;

  // The rules.
  size: number;
  rules: string[];
  box?: { width: number; height: number };
  symbols?: string[];
  regions?: string | null;
  cages?: Cage[];
  constraints?: ListedConstraint[];
  /** Which grid of a samurai this is, from 1 to 5. */
  part?: number;
  borders?: string;
  walls?: string;
  sums?: Record<string, number | null>;
  doubtful_borders?: string[];
  doubtful_walls?: string[];
  doubtful_sums?: string[];
  doubtful_constraints?: ListedConstraint[];
  doubtful_drawings?: string[];
  flaw?: string;

  // Only for an image.
  /** In pixels, clockwise from the corner of r1c1. */
  corners?: Point[];
  cells?: Cell[];
  minor?: boolean;
  possible_mistakes?: string[];
  kinds_unknown?: boolean;
  doubtful_notes?: string[];
  invalid?: string[];
  cut_off?: number;
  warning?: string;
  member?: string;

  /** Only for text: the line on which the puzzle begins. */
  line?: number;

  // Only with a specific command or option.
  count?: number;
  count_stopped?: boolean;
  valid?: boolean;
  complete?: boolean;
  steps?: Step[];
  candidates?: number[][];
  rating?: number | null;
  difficulty?: string | null;
  text?: string | null;
  text_error?: string;
  text_warning?: string;
  caption?: string | null;
  number?: number | null;
  label?: string | null;
  corrected?: boolean;
  geometry?: Geometry;
}

/** An image without a grid, or a malformed puzzle. */
export interface GridlessRecord {
  source: string;
  page: number;
  grid: number;
  status: 'no-grid' | 'error';
  /** The cause of an error. */
  message?: string;
  advice?: string;
  cut_off?: number;
  warning?: string;
  member?: string;
}

export type Point = [x: number, y: number];

export interface Cell {
  digit: number;
  kind: 'given' | 'entry' | 'notes' | 'empty';
  confidence: number;
  runner_up: number;
  centre: Point;
}

export interface Cage {
  sum: number | null;
  cells: string[];
}

/** A constraint such as a thermo. */
export interface ListedConstraint {
  type: string;
  cells?: string[];
  /** For a sandwich, a row or column such as "r3" or "c7", instead of `cells`. */
  line?: string;
  sum?: number;
  digits?: number[];
}

export interface Conflict {
  /** The name of the constraint, such as "row 9". */
  unit: string;
  /** The repeated digit, or 0. */
  digit: number;
  cells: string[];
  sum?: number;
  constraint?: ListedConstraint;
}

export interface Candidate {
  cell: string;
  digit: number;
}

export interface ChainLink {
  from: Candidate[];
  to: Candidate[];
  strong: boolean;
}

/** One deduction. `where`, `technique` and `text` are increasingly specific hints. */
export interface Step {
  where: string;
  technique: string;
  text: string;
  rating: number;
  cells: string[];
  place?: Candidate[];
  eliminate?: Candidate[];
  pattern: Candidate[];
  links?: ChainLink[];
  lines?: string;
  eureka?: string | null;
  /** Only if the step reports a wrong entry or wrong notes. */
  cell?: string;
}

export interface Finding {
  finding: string;
  severity: 'fault' | 'doubt' | 'advice';
  title: string;
  message: string;
  grids: FindingGrid[];
  /** For the first of `grids`. */
  repair?: Repair[];
  as_read?: GridRecord['status'];
}

export interface FindingGrid {
  source: string;
  page: number;
  /** Null if the finding concerns only the page. */
  grid: number | null;
  caption?: string | null;
  cells?: string[];
  member?: string;
  corrected?: boolean;
  /** Replaces the finding's own message for this grid. */
  message?: string;
}

export interface Repair {
  cell: string;
  digit?: number;
  sum?: number;
}

/**
 * What a client needs to draw a puzzle. Coordinates and lengths are in cells, from the outer corner
 * of r1c1. Cells are indexes from 0, row by row.
 */
export interface Geometry {
  /** In drawing order. */
  shapes: Shape[];
  constraints: Constraint[];
  types: ConstraintType[];
  /** The rules that list no constraints. */
  switches: { rule: string; description: string }[];
  /** Whether labels occupy the top left of cells. */
  compact: boolean;
  /** For each cell, the number of the connected area that contains it. */
  areas: { regions: number[]; cages?: number[] };
  /** Why the lines and sums make no valid puzzle. */
  error?: { text: string; cells: number[] };
  samurai?: SamuraiGeometry;
}

/** `role` selects the style. Draw an unknown role like "line". */
export type Shape = { role: string } & (
  | { kind: 'fill'; points: Point[] }
  | { kind: 'polyline'; points: Point[]; width?: number }
  | { kind: 'circle'; centre: Point; radius: number; filled: boolean; width?: number }
  | { kind: 'label'; centre: Point; height: number; text: string; cell?: number }
);

/** Any constraint of a puzzle, including its rows and columns. */
export interface Constraint {
  type: string;
  /** Such as "row 1". */
  name: string;
  /** Such as the sum of a cage. */
  value?: number;
  /** Whether its cells must have different digits. */
  distinct: boolean;
  cells: number[];
}

/** A type of listed constraint. */
export interface ConstraintType {
  type: string;
  rule: string;
  /** Such as "a thermometer". */
  name: string;
  description: string;
  /** Where such a constraint lies. */
  site: 'cell' | 'edge' | 'vertex' | 'path' | 'line' | 'diagonal';
  /** The field of its value. */
  field?: 'sum' | 'digits';
  /** Whether the order of its cells matters. */
  directed: boolean;
}

export interface SamuraiGeometry {
  /** The width of the whole figure. */
  side: number;
  parts: { name: string; origin: Point }[];
  /** This grid's `cell` is the cell `other` of `parts[part]`. */
  shared: { cell: number; part: number; other: number }[];
}
