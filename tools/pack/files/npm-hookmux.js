#!/usr/bin/env node
// What `npx hookmux` runs. The hooks that it installs start the binary themselves.
"use strict";
const { spawnSync } = require("node:child_process");

const name = `@hookmux/${process.platform}-${process.arch}`;
let binary;
try {
  binary = require.resolve(`${name}/hookmux${process.platform === "win32" ? ".exe" : ""}`);
} catch {
  console.error(`hookmux: ${name} is not installed. Add that package, and run npm install without --omit=optional.`);
  process.exit(1);
}

const { error, signal, status } = spawnSync(binary, process.argv.slice(2), { stdio: "inherit" });
if (error) console.error(`hookmux: ${error.message}`);
if (signal) process.kill(process.pid, signal);
process.exit(status ?? 1);
