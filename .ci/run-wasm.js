// Runs core/examples/portable.rs, built for wasm32. Panics abort there, so it must end in its cycle.
// @ts-check
const assert = require("node:assert");
const { readFileSync } = require("node:fs");

/** @typedef {{ main(argc: number, argv: number): number, panic_byte(at: number): number }} Program */

const compiled = new WebAssembly.Module(readFileSync(process.argv[2]));
const program = /** @type {Program} */ (new WebAssembly.Instance(compiled).exports);
assert.throws(() => program.main(0, 0), WebAssembly.RuntimeError);

/** @type {number[]} */
const bytes = [];
while (program.panic_byte(bytes.length) !== 0) {
  bytes.push(program.panic_byte(bytes.length));
}
assert.match(Buffer.from(bytes).toString(), /cycle in spin: n = 0 -> n = 1 -> n = 0; /);
