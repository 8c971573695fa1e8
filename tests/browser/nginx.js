// Runs the nginx that is on the PATH before the service.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { example } from "./manual.js";
import { listening, reservePort } from "./ports.js";
import { startService } from "./service.js";

const DEPLOYED = new URL("../../deploy/nginx.conf", import.meta.url);
const OWN_FILES = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"]
  .map((kind) => `${kind}_temp_path ${kind};`)
  .join(" ");

/** Gives a function that removes nginx and the services behind it. */
async function startNginx(config, port, services) {
  const folder = await mkdtemp(join(tmpdir(), "nginx-"));
  await writeFile(join(folder, "nginx.conf"), config.replace("http {", `http { ${OWN_FILES}`));
  const alone = "daemon off; master_process off; pid nginx.pid;";
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-g", alone], {
    stdio: "inherit",
  });
  async function remove() {
    if (nginx.kill("SIGKILL")) await once(nginx, "exit");
    await Promise.all(services.map((service) => service.remove()));
    await rm(folder, { recursive: true });
  }
  await listening(nginx, port).catch(async (error) => {
    await remove();
    throw error;
  });
  return remove;
}

/** A new service under /gomoku, as docs/apps.md sets it up. */
export async function startUnderPrefix() {
  const urlAt = (port) => `http://127.0.0.1:${port}/gomoku`;
  const [port, service] = await reservePort((port) => startService("--public-url", urlAt(port)));
  const locations = example("nginx").replace("http://127.0.0.1:8080", service.url);
  const config = `error_log stderr emerg; events {}
    http { access_log off; server { listen 127.0.0.1:${port}; ${locations} } }`;
  return { url: urlAt(port), remove: await startNginx(config, port, [service]) };
}

/** Two replicas on a database, behind deploy/nginx.conf. Only the addresses differ from that file. */
export async function startReplicas(database) {
  const start = () => startService("--database-url", database);
  const [port, replicas] = await reservePort(async () => [await start(), await start()]);
  const config = (await readFile(DEPLOYED, "utf8"))
    .replaceAll("replica-1:8080", new URL(replicas[0].url).host)
    .replaceAll("replica-2:8080", new URL(replicas[1].url).host)
    .replace("listen 8081;", `listen 127.0.0.1:${port};`)
    // The standard error of a test is a socket, which nginx cannot open by its path.
    .replace("access_log /dev/stderr", "access_log failures.log");
  const remove = await startNginx(config, port, replicas);
  return { url: `http://127.0.0.1:${port}`, replicas, remove };
}
