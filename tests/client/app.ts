// What an app does for its player, with nothing but a client typed from openapi/openapi.json.

import createClient, { type Client } from "openapi-fetch";
import type { paths } from "../../openapi/schema.js";
import { answer } from "./answer.js";
import { type InboxEvent, type Summary, readInbox } from "./inbox.js";

type Inbox = AsyncGenerator<InboxEvent>;

/** The app on one device, signed in. */
export class App {
  private readonly api: Client<paths>;

  private constructor(baseUrl: string, token: string) {
    this.api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
  }

  static async firstRun(baseUrl: string) {
    const api = createClient<paths>({ baseUrl });
    const { token } = answer(await api.POST("/players", { body: { anonymous: true } }));
    return new App(baseUrl, token);
  }

  static async signIn(baseUrl: string, body: { name: string; password: string; label: string }) {
    const api = createClient<paths>({ baseUrl });
    return new App(baseUrl, answer(await api.POST("/tokens", { body })).token);
  }

  async me() {
    return answer(await this.api.GET("/me"));
  }

  async openInbox(): Promise<Inbox> {
    const body = answer(await this.api.GET("/me/events", { parseAs: "stream" }));
    if (!body) throw new Error("the inbox has no body");
    return readInbox(body);
  }

  /** Waits for an opponent, and gives the id of a rated game. */
  async playNow() {
    let seek = answer(await this.api.POST("/seeks", { body: { rated: true } }));
    const params = { path: { id: seek.id }, query: { wait_s: 25 } };
    while (!seek.game) seek = answer(await this.api.GET("/seeks/{id}", { params }));
    return seek.game;
  }

  /** Plays the next of `points` whenever the inbox says that it is this player's turn. */
  async playOut(inbox: Inbox, id: string, points: string[]): Promise<Summary> {
    const player = await this.me();
    // `for await` would close the inbox on the way out.
    for (let next = await inbox.next(); !next.done; next = await inbox.next()) {
      if (next.value.type !== "game" || next.value.game.id !== id) continue;
      const { game } = next.value;
      if (game.status !== "playing") return game;
      if (game.to_act && game[game.to_act].player_id === player.id) {
        const body = { point: points[game.plies], ply: game.plies };
        answer(await this.api.POST("/games/{id}/moves", { params: { path: { id } }, body }));
      }
    }
    throw new Error("the inbox ended before the game");
  }

  async games() {
    return answer(await this.api.GET("/me/games")).items;
  }

  async leaderboard() {
    return answer(await this.api.GET("/players", { params: { query: { sort: "rating" } } })).items;
  }

  async chooseName(name: string, password: string) {
    return answer(await this.api.PATCH("/me", { body: { name, password } }));
  }

  async devices() {
    return answer(await this.api.GET("/me/tokens")).items;
  }

  async export() {
    return answer(await this.api.GET("/me/export"));
  }

  async deleteAccount() {
    const { error } = await this.api.DELETE("/me");
    if (error) throw new Error(error.detail);
  }
}
