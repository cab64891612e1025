// Index arithmetic for a grid of `size` x `size` cells. Cells are numbered row by row from 0. The
// edge to the right of cell C is numbered 2 * C, and the edge below it 2 * C + 1.

/** The edge number of a side that lies on the grid's frame. */
export const FRAME_EDGE = -1;

/**
 * Returns the integers from 0 to `count` - 1.
 * @param {number} count
 */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @type {(size: number, name: string) => number} `name` is such as r1c1 */
export function parseCellName(size, name) {
  const [row, column] = name.slice(1).split('c').map(Number);
  return (row - 1) * size + column - 1;
}

/** @type {(size: number, cell: number) => string} */
export const formatCellName = (size, cell) =>
  `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;

/** @type {(size: number, name: string) => number} `name` is such as r1c1-r1c2 */
export function parseEdgeName(size, name) {
  const [first, second] = name.split('-').map((cellName) => parseCellName(size, cellName));
  return 2 * first + Number(second > first + 1);
}

/** @type {(size: number, edge: number) => [number, number]} in reading order */
export const getEdgeCells = (size, edge) => [edge >> 1, (edge >> 1) + (edge & 1 ? size : 1)];

/**
 * Returns the edges above, left of, right of and below `cell`.
 * @param {number} size
 * @param {number} cell
 */
export function getCellEdges(size, cell) {
  return [
    cell >= size ? 2 * (cell - size) + 1 : FRAME_EDGE,
    cell % size ? 2 * (cell - 1) : FRAME_EDGE,
    (cell + 1) % size ? 2 * cell : FRAME_EDGE,
    cell + size < size * size ? 2 * cell + 1 : FRAME_EDGE,
  ];
}

/**
 * Returns the edges whose two cells have different labels.
 * @param {number} size
 * @param {number[]} labels one for each cell
 */
export function findBoundaryEdges(size, labels) {
  return range(size * size)
    .flatMap((cell) => getCellEdges(size, cell).slice(2))
    .filter((edge) => {
      const [first, second] = getEdgeCells(size, edge);
      return edge !== FRAME_EDGE && labels[first] !== labels[second];
    });
}

/**
 * Returns the cells that `edges` enclose together with `cell`.
 * @param {number} size
 * @param {number[]} edges
 * @param {number} cell
 */
export function findArea(size, edges, cell) {
  const area = new Set([cell]);
  for (const member of area) {
    for (const edge of getCellEdges(size, member)) {
      if (edge === FRAME_EDGE || edges.includes(edge)) continue;
      for (const other of getEdgeCells(size, edge)) area.add(other);
    }
  }
  return area;
}
