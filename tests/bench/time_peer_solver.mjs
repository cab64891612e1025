// Times Interactive Sudoku Solver: node time_peer_solver.mjs PEER_DIRECTORY
//
// Each input line is a JSON string with one puzzle in the peer's syntax. Each output line has the
// number of its solutions, up to 2, and the CPU seconds to parse it, build the solver and search.
// Those count only the main thread, and so neither the compiler's nor the collector's threads.
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const runnerUrl = pathToFileURL(resolve(process.argv[2], 'tools/lib/puzzle_runner.js'));
const { buildSolver } = await import(runnerUrl.href);

/** @returns {number} */
function getCpuSeconds() {
  process.cpuUsage(); // makes the kernel bring the thread's time up to date
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1e6;
}

for await (const line of createInterface({ input: process.stdin })) {
  const puzzle = JSON.parse(line);
  const start = getCpuSeconds();
  let solutionCount = 0;
  buildSolver(puzzle).internal.run({ maxSolutions: 2 }, () => solutionCount++);
  console.log(JSON.stringify({ solutionCount, seconds: getCpuSeconds() - start }));
}
