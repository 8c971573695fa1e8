// Runs the service under /gomoku, behind the nginx that is on the PATH, as docs/apps.md says to.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { example } from "./manual.js";
import { listening, reservePort } from "./ports.js";
import { startService } from "./service.js";

const OWN_FILES = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"]
  .map((kind) => `${kind}_temp_path ${kind};`)
  .join(" ");

export async function startBehindNginx() {
  const urlAt = (port) => `http://127.0.0.1:${port}/gomoku`;
  const [port, service] = await reservePort((port) => startService("--public-url", urlAt(port)));
  const folder = await mkdtemp(join(tmpdir(), "nginx-"));
  const locations = example("nginx").replace("http://127.0.0.1:8080", service.url);
  await writeFile(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr emerg; events {}
     http { access_log off; ${OWN_FILES} server { listen 127.0.0.1:${port}; ${locations} } }`,
  );
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf"], { stdio: "inherit" });
  async function remove() {
    if (nginx.kill("SIGKILL")) await once(nginx, "exit");
    await service.remove();
    await rm(folder, { recursive: true });
  }
  await listening(nginx, port).catch(async (error) => {
    await remove();
    throw error;
  });
  return { url: urlAt(port), remove };
}
