// The WebAssembly client of bench_interfaces.py, which describes its protocol. The argument is the
// path of the npm package's ninesight.js.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { createReader } = await import(process.argv[2]);
const reader = await createReader();
for await (const line of createInterface({ input: process.stdin })) {
  const [, command, path] = line.match(/(\w+) (.*)/);
  await reader[command](readFileSync(path));
  const { user, system } = process.cpuUsage();
  console.log((user + system) / 1e6);
}
