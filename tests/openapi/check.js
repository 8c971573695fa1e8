// Fails if the second OpenAPI document would break a client of the first.
//
//   node tests/openapi/check.js RELEASED CURRENT

import { readFileSync } from "node:fs";

import { breaks } from "./breaks.js";

const files = process.argv.slice(2);
if (files.length !== 2) throw new Error("usage: check.js RELEASED CURRENT");

const [released, current] = files.map((file) => JSON.parse(readFileSync(file, "utf8")));
const found = breaks(released, current);
for (const line of found) console.error(line);
console.log(`Breaking changes in ${files[1]}: ${found.length}`);
process.exitCode = found.length === 0 ? 0 : 1;
