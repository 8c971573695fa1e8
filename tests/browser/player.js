// A registered player who acts through the API, where a test needs no browser for them.

import assert from "node:assert/strict";

export class Player {
  constructor(url, { id, name, token }) {
    Object.assign(this, { url, id, name, token });
  }

  static async register(url, request) {
    return new Player(url, await new Player(url, {}).post("/players", request));
  }

  /** A refusal fails the test. */
  async call(method, path, body) {
    const headers = this.token ? { authorization: `Bearer ${this.token}` } : {};
    const response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${text}`);
    return JSON.parse(text || "null");
  }

  get = (path) => this.call("GET", path);
  post = (path, body = {}) => this.call("POST", path, body);

  command = (game, name, body) => this.post(`/games/${game.id}/${name}`, body);
  move = (game, point) => this.command(game, "moves", { point });

  challenge = (other, settings) =>
    this.post("/games", { ...settings, white: { player: other.name } });

  async startWith(other, settings) {
    return other.command(await this.challenge(other, settings), "join");
  }

  /** Plays the points in turn with the other, this player first. */
  async alternate(other, game, points) {
    for (const [index, point] of points.split(" ").entries()) {
      await (index % 2 === 0 ? this : other).move(game, point);
    }
  }

  /** Wins a new game by five in a row. */
  async beat(other, settings) {
    const game = await this.startWith(other, settings);
    await this.alternate(other, game, "h8 a1 i8 a3 j8 a5 k8 a7 l8");
    return game;
  }
}
