// A receiver on loopback. It checks every delivery with the Standard Webhooks project's own library.

import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

export const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;

export class Receiver {
  secret = newSecret();
  /** Every delivery so far. Its `status` is null until it is answered. */
  attempts = [];
  /** Why each request that was no signed delivery was refused. */
  faults = [];
  /** Gives the status for an attempt, or a promise of it. */
  respond = () => 204;

  #port = 0;
  #changes = new EventEmitter();
  #server = createServer((request, response) => this.#receive(request, response));

  get url() {
    return `http://127.0.0.1:${this.#port}/hooks?app=1`;
  }

  /** The attempts that were answered with success, and that the service waited for. */
  get accepted() {
    return this.attempts.filter(({ status }) => status >= 200 && status < 300);
  }

  /** The attempts that the service is waiting on. */
  get pending() {
    return this.attempts.filter(({ status, abandoned }) => status === null && !abandoned);
  }

  /** Listens, on the same port as before. */
  async start() {
    await once(this.#server.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = this.#server.address().port;
  }

  async stop() {
    if (!this.#server.listening) return;
    this.#server.close().closeAllConnections();
    await once(this.#server, "close");
  }

  /** Waits until `holds()`, and fails at once after a fault. */
  async until(holds) {
    while (!holds()) {
      if (this.faults.length > 0) throw new Error(this.faults[0]);
      await once(this.#changes, "change");
    }
  }

  async #receive(request, response) {
    const body = await text(request).catch(() => null);
    // A service that is killed may leave a request unfinished.
    if (body === null) return;
    let attempt;
    try {
      const event = this.#verify(request, body);
      attempt = { id: request.headers["webhook-id"], body, event, status: null, abandoned: false };
    } catch (error) {
      this.faults.push(error.message);
      this.#changes.emit("change");
      response.writeHead(400).end();
      return;
    }
    this.attempts.push(attempt);
    response.on("close", () => {
      attempt.abandoned = attempt.status === null;
      this.#changes.emit("change");
    });
    this.#changes.emit("change");

    const status = await this.respond(attempt);
    if (attempt.abandoned) return;
    attempt.status = status;
    // A service that followed a redirect would make a fault.
    response.writeHead(status, { location: "/moved" }).end();
  }

  #verify({ method, url, headers }, body) {
    const sent = `${method} ${url} ${headers["content-type"]}`;
    if (sent !== "POST /hooks?app=1 application/json") throw new Error(`unexpected ${sent}`);
    return new Webhook(this.secret).verify(body, headers);
  }
}
