// A client of the released service that keeps what a later build must answer in the same way.

/**
 * @typedef {object} Request
 * @property {string} path
 * @property {string} [token]
 * @property {string} [key] The `Idempotency-Key`.
 * @property {string} [body] Makes the request a POST.
 *
 * @typedef {object} Options
 * @property {string} [by] The registered player who sends the request.
 * @property {boolean} [receipt] Sends an `Idempotency-Key`, and keeps the answer for a replay.
 *
 * @typedef {{ name: string | null, registered: boolean }} Seat
 * @typedef {{ id: string, status: string, rematch: string | null, black: Seat, white: Seat }} Game
 */

export class Recorder {
  /** Each registered player's token. @type {Record<string, string>} */
  tokens = {};
  /** Tokens that have been replaced. @type {string[]} */
  oldTokens = [];
  /** The id of each game, by the name of its scene. @type {Record<string, string>} */
  games = {};

  #startedAt = Date.now();
  /** @type {object[]} */
  #answers = [];
  /** @type {object[]} */
  #lists = [];
  /** @type {object[]} */
  #receipts = [];

  /**
   * @param {string} address
   * @param {(command: string[]) => string} operator Runs the binary, and gives what it printed.
   */
  constructor(address, operator) {
    this.address = address;
    this.operator = operator;
  }

  /** @param {Request} request */
  async send({ path, token, key, body }) {
    const headers = new Headers();
    if (token) headers.set("authorization", `Bearer ${token}`);
    if (key) headers.set("idempotency-key", key);
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(this.address + path, { method, headers, body });
    return { status: response.status, answer: await response.json() };
  }

  /**
   * Makes a change, which must succeed.
   * @param {string} path
   * @param {object | string} content JSON, or the text of a file.
   * @param {Options} [options]
   */
  async post(path, content, { by, receipt } = {}) {
    const request = {
      path,
      token: by && this.tokens[by],
      key: receipt ? `key-${this.#receipts.length}` : undefined,
      body: typeof content === "string" ? content : JSON.stringify(content),
    };
    const { status, answer } = await this.send(request);
    if (status >= 300) throw new Error(`${path} ${request.body}: ${answer.detail}`);
    if (receipt) this.#receipts.push({ ...request, status, answer });
    return answer;
  }

  /**
   * Keeps the answer to a GET. Of a refusal it keeps the code, as the wording is free to change.
   * @param {string} path
   * @param {string} [token]
   */
  async keep(path, token) {
    const { status, answer } = await this.send({ path, token });
    const kept = status === 200 ? answer : { code: answer.code };
    this.#answers.push({ path, token, status, answer: kept });
  }

  /**
   * Keeps the items of a list, without its cursors, which are opaque.
   * @param {string} path
   * @param {string} [token]
   * @param {(item: Game) => object} [abridge] The part of each item to keep.
   */
  async keepList(path, token, abridge = (item) => item) {
    const { status, answer } = await this.send({ path: `${path}&limit=100`, token });
    if (status !== 200 || answer.next) throw new Error(`${path} is refused, or is over a page`);
    this.#lists.push({ path, token, items: answer.items.map(abridge) });
  }

  /** JSON, with a line for each request. */
  toText() {
    /** @param {object[]} entries */
    const lines = (entries) => `[\n${entries.map((entry) => JSON.stringify(entry)).join(",\n")}\n]`;
    const fields = [
      `"started_at": ${this.#startedAt}`,
      `"tokens": ${JSON.stringify(this.tokens, null, 2)}`,
      `"games": ${JSON.stringify(this.games, null, 2)}`,
      `"answers": ${lines(this.#answers)}`,
      `"lists": ${lines(this.#lists)}`,
      `"receipts": ${lines(this.#receipts)}`,
    ];
    return `{\n${fields.join(",\n")}\n}\n`;
  }
}
