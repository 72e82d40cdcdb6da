// What `bundle.ts` puts into the script.

/** The worker's script. */
declare const WORKER: string;
/** The library, gzipped, in base 64. */
declare const WASM: string;
/** The licence notices of all that the page holds. */
declare const LICENCES: string;

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.svg" {
  const address: string;
  export default address;
}
