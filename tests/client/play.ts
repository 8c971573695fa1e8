// A client whose every path, field and answer is typed from openapi/openapi.json.

import createClient from "openapi-fetch";
import type { paths } from "../../openapi/schema.js";
import { answer } from "./answer.js";

/** Plays the engine's hints against level 1 until the game ends. */
export async function playAGame(baseUrl: string, name: string) {
  const api = createClient<paths>({ baseUrl });
  const body = { black: { name }, white: { ai_level: 1 }, seed: 7 };
  let game = answer(await api.POST("/games", { body }));
  const path = { id: game.id };

  while (game.status === "playing") {
    const params = { path, query: { time_ms: 20 } };
    const { best_move } = answer(await api.GET("/games/{id}/hint", { params }));
    const move = { point: best_move.point, version: game.version };
    game = answer(await api.POST("/games/{id}/moves", { params: { path }, body: move }));
  }
  const late = await api.POST("/games/{id}/moves", { params: { path }, body: { row: 1, col: 1 } });
  const player = answer(await api.GET("/players/{name}", { params: { path: { name } } }));
  return { winner: game.result?.winner_name, wins: player.vs_ai.wins, refusal: late.error?.code };
}

/** The types are exact, and not `any`. */
export function mistakes(api: ReturnType<typeof createClient<paths>>) {
  // @ts-expect-error There is no such rule.
  void api.POST("/games", { body: { rule: "chess" } });
  // @ts-expect-error There is no such route.
  void api.GET("/game");
}
