// Prints the digest of the wasm module that the first argument names.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const digest = /** @type {() => bigint} */ (instance.exports.conformance_digest)();
console.log(BigInt.asUintN(64, digest).toString(16).padStart(16, "0"));
