// A Sudoku in a canvas, with no element for any cell. It has the same interface as table.js.
const puzzle = new URLSearchParams(location.search).get('puzzle');
const canvas = document.querySelector('canvas');
const [CANVAS_PIXELS, CELL_PIXELS, MARGIN_PIXELS] = [490, 54, 2];
const digits = [...puzzle];
let selectedCell = null;

function drawBoard() {
  canvas.width = canvas.height = CANVAS_PIXELS * devicePixelRatio;
  const context = canvas.getContext('2d');
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(MARGIN_PIXELS, MARGIN_PIXELS);
  context.font = '34px serif';
  context.textAlign = 'center';
  for (const [cell, digit] of digits.entries()) {
    const [x, y] = [(cell % 9) * CELL_PIXELS, Math.floor(cell / 9) * CELL_PIXELS];
    context.fillStyle = cell === selectedCell ? '#cfe3ff' : '#fffdf5';
    context.fillRect(x, y, CELL_PIXELS, CELL_PIXELS);
    context.fillStyle = puzzle[cell] === '.' ? '#0b7a55' : '#111';
    if (digit !== '.') context.fillText(digit, x + CELL_PIXELS / 2, y + CELL_PIXELS * 0.73);
  }
  context.fillStyle = '#333';
  for (let line = 0; line <= 9; line++) {
    const width = line % 3 ? 1 : 3;
    context.fillRect(line * CELL_PIXELS - width / 2, -1, width, 9 * CELL_PIXELS + 2);
    context.fillRect(-1, line * CELL_PIXELS - width / 2, 9 * CELL_PIXELS + 2, width);
  }
}

canvas.onclick = ({ offsetX, offsetY }) => {
  selectedCell =
    Math.floor((offsetY - MARGIN_PIXELS) / CELL_PIXELS) * 9 +
    Math.floor((offsetX - MARGIN_PIXELS) / CELL_PIXELS);
  drawBoard();
};
document.onkeydown = ({ key }) => {
  if (/^[1-9]$/.test(key) && puzzle[selectedCell] === '.') digits[selectedCell] = key;
  drawBoard();
};
drawBoard();

window.getBoard = () => digits.join('');
