// Runs the fingerprint's wasm build: node wasm.mjs <module> <seeds>
import { readFileSync } from "node:fs";

const [path, seeds] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(path));
const address = instance.exports.report_address(Number(seeds));
const bytes = new Uint8Array(instance.exports.memory.buffer, address);
process.stdout.write(bytes.slice(0, bytes.indexOf(0)));
