"""Argument values that the probes of the commands, the routes and the job share."""
from released import INPUT_DIRECTORY

READ_COMMANDS = ("solve", "check", "read", "validate", "hint", "explain", "rate")
PUZZLE = (INPUT_DIRECTORY / "one.txt").read_text().strip()
SOLUTION = "174852396592163478836974152948315627267498513315627984689241735721536849453789261"
EMPTY_CELL = f"r1c{PUZZLE.index('.') + 1}"
FIXES = f"{EMPTY_CELL}=5:entry,r9c9=.,r8c8=1:clue"
# Splits the first cage of killer.json into two cages with correct sums.
CAGE_FIXES = "r1c1-r2c1=wall,r1c1=2:sum,r2c1=6:sum"
