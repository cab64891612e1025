// Passes strings and buffers to and from the memory of the library's WebAssembly module.

/** @typedef {Record<string, (...values: number[]) => number>} WasmExports */
/** @typedef {ReturnType<typeof createHeap>} Heap */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * @param {WasmExports} wasm
 * @param {WebAssembly.Memory} memory
 */
export function createHeap(wasm, memory) {
  // A view is not cached, because growing the memory detaches its buffer.
  const getHeap = () => new Uint8Array(memory.buffer);

  /** @param {number} address of a NUL-terminated UTF-8 string */
  function readString(address) {
    const heap = getHeap();
    return decoder.decode(heap.subarray(address, heap.indexOf(0, address)));
  }

  /** @type {number[]} the addresses that freeAllocations() frees */
  const allocations = [];

  /**
   * @param {Uint8Array | Uint8ClampedArray | string} content a string gets a terminating NUL
   * @returns {number} the address of the copy, which is valid until freeAllocations()
   */
  function copyToHeap(content) {
    const bytes = typeof content === 'string' ? encoder.encode(`${content}\0`) : content;
    const address = wasm.malloc(bytes.length + 1);
    if (!address) throw new Error(`out of memory: cannot allocate ${bytes.length} bytes`);
    allocations.push(address);
    getHeap().set(bytes, address);
    return address;
  }

  function freeAllocations() {
    for (const address of allocations.splice(0)) wasm.free(address);
  }

  /**
   * Calls `action` with the address of `count` 32-bit output parameters.
   * @param {number} count
   * @param {(address: number) => number} action
   * @returns {number[]} the result of `action`, and then the parameters
   */
  function callWithOutputs(count, action) {
    const address = copyToHeap(new Uint8Array(count * Uint32Array.BYTES_PER_ELEMENT));
    const result = action(address);
    return [result, ...new Uint32Array(memory.buffer, address, count)];
  }

  return { getHeap, readString, copyToHeap, freeAllocations, callWithOutputs };
}
