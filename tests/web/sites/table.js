// A Sudoku in a table of inputs. The givens come from ?puzzle=, and getBoard() returns all digits.
const puzzle = new URLSearchParams(location.search).get('puzzle');
const table = document.querySelector('table');

const inputs = [...puzzle].map((given, cell) => {
  const input = document.createElement('input');
  input.maxLength = 1;
  input.readOnly = given !== '.';
  input.value = input.readOnly ? given : '';
  (cell % 9 ? table.rows[table.rows.length - 1] : table.insertRow()).insertCell().append(input);
  return input;
});

window.getBoard = () => inputs.map((input) => input.value || '.').join('');
