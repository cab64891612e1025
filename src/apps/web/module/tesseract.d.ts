// Types for tesseract.js-core, which ships none. `make app` copies it beside this module as
// tesseract.js.
export default function TesseractCore(options: {
  printErr(text: string): void;
  instantiateWasm(
    imports: WebAssembly.Imports,
    onInstantiated: (instance: WebAssembly.Instance, code: WebAssembly.Module) => void,
  ): void;
}): Promise<any>;
