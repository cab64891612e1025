// Measures the download size of the static app, and the CPU time and memory of processes.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const TICKS_PER_SECOND = Number(execFileSync('getconf', ['CLK_TCK']));

const computeSum = (values) => values.reduce((sum, value) => sum + value, 0);

/** Returns the gzipped size of the files in `directory`, without its subdirectories. */
export const measureGzippedBytes = (directory) =>
  computeSum(globSync(join(directory, '*.*')).map((path) => gzipSync(readFileSync(path)).length));

/** Returns the user and system time of the process `pid`, or of its terminated children. */
export function readCpuSeconds(pid, isForChildren = false) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  const userTimeIndex = isForChildren ? 13 : 11;
  return (Number(fields[userTimeIndex]) + Number(fields[userTimeIndex + 1])) / TICKS_PER_SECOND;
}

const readResidentMegabytes = (pid) =>
  readFileSync(`/proc/${pid}/status`, 'utf8').match(/RssAnon:\s*(\d+)/)[1] / 1024;

/**
 * Returns the total CPU time and anonymous resident memory of the renderer processes, which include
 * the workers.
 */
export async function measureRenderers(browser) {
  const devTools = await browser.newBrowserCDPSession();
  const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
  const pids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  return {
    cpuSeconds: computeSum(pids.map((pid) => readCpuSeconds(pid))),
    megabytes: computeSum(pids.map(readResidentMegabytes)),
  };
}
