// For programs that must be told their port, and do not say when they listen on it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

/** Gives `use` a free port, and keeps it from anyone else until `use` is done. */
export async function reservePort(use) {
  const holder = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address();
  try {
    return [port, await use(port)];
  } finally {
    await once(holder.close(), "close");
  }
}

/** Waits until the child process listens on the port. */
export async function listening(child, port) {
  await once(child, "spawn");
  for (;;) {
    assert.equal(child.exitCode, null, `${child.spawnfile} has exited`);
    const socket = connect(port, "127.0.0.1");
    const connected = await once(socket, "connect").catch(() => false);
    socket.destroy();
    if (connected) return;
    await setTimeout(25);
  }
}
