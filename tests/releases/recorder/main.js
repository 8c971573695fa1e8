// Has a released binary fill an empty database, and saves the database and the binary's answers
// for tests/api/released. It needs `sqlite3`, or `pg_dump` if a PostgreSQL database is given.
//
//   node tests/releases/recorder/main.js BINARY FOLDER [POSTGRES_URL]

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { askEverything } from "./questions.js";
import { Recorder } from "./recorder.js";
import { playEverything } from "./scenes.js";

const [binary, folder, postgres] = process.argv.slice(2);
if (!binary || !folder) throw new Error("usage: main.js BINARY FOLDER [POSTGRES_URL]");

const scratch = await mkdtemp(join(tmpdir(), "gomoku-"));
const sqlite = join(scratch, "gomoku.db");
const env = { DATABASE_URL: postgres ?? `sqlite://${sqlite}`, GOMOKU_LOG: "warn" };

const recording = await record();
const kind = postgres ? "postgres" : "sqlite";
await mkdir(folder, { recursive: true });
await writeFile(join(folder, `${kind}.sql`), postgres ? dumpPostgres(postgres) : dumpSqlite());
await writeFile(join(folder, `${kind}.json`), recording);
await rm(scratch, { recursive: true });

async function record() {
  const flags = ["--bind", "127.0.0.1:0", "--rate-limit", "0"];
  const service = spawn(binary, flags, { env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [banner] = await once(service.stdout, "data");
    const address = String(banner).match(/http:\S+/)?.[0];
    if (!address) throw new Error(`the service gave no address: ${banner}`);
    const recorder = new Recorder(address, operator);
    await playEverything(recorder);
    await askEverything(recorder);
    return recorder.toText();
  } finally {
    service.kill();
    await once(service, "exit");
  }
}

/** @param {string[]} command */
function operator(command) {
  return execFileSync(binary, command, { env, encoding: "utf8" }).trim();
}

function dumpSqlite() {
  return execFileSync("sqlite3", [sqlite, ".dump"], { encoding: "utf8" });
}

/**
 * Plain statements, without the comments and the commands that only psql understands.
 * @param {string} url
 */
function dumpPostgres(url) {
  const flags = ["--rows-per-insert=1000", "--no-owner", "--no-privileges"];
  const dump = execFileSync("pg_dump", [...flags, url], { encoding: "utf8" });
  return dump.replaceAll(/^(--.*|\\.*|)\n/gm, "");
}
