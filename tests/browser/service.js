// Runs the binary that GOMOKU_BINARY names, or the debug build, on a new database.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const BINARY = resolve(process.env.GOMOKU_BINARY ?? "target/debug/gomoku");

/** A test's options, so that one which waits for something that never comes fails. */
export const PATIENCE = { timeout: 120_000 };

export async function startService(...flags) {
  const cwd = await mkdtemp(join(tmpdir(), "gomoku-"));
  let child;
  const service = {
    url: "http://127.0.0.1:0",
    async start() {
      const args = ["--bind", new URL(service.url).host, ...flags];
      child = spawn(BINARY, args, { cwd, env: {}, stdio: ["ignore", "pipe", "ignore"] });
      const [banner] = await once(child.stdout, "data");
      service.url = String(banner).match(/http:\S+/)[0];
    },
    async kill() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
    /** Leaves its connections open, and answers none. */
    freeze: () => child.kill("SIGSTOP"),
    thaw: () => child.kill("SIGCONT"),
    async remove() {
      await service.kill();
      await rm(cwd, { recursive: true });
    },
    async call(path, body, token) {
      const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
      const headers = token ? { authorization: `Bearer ${token}` } : {};
      return (await fetch(service.url + path, { ...request, headers })).json();
    },
  };
  await service.start();
  return service;
}
