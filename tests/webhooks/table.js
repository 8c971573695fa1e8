// Two registered players, whose games make the events.

import assert from "node:assert/strict";

export const BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a4 l8".split(" ");

export async function seatPlayers(service) {
  async function post(path, body, player) {
    const answer = await service.call(path, body, player?.token);
    assert.equal(answer.code, undefined, answer.detail);
    return answer;
  }
  const ana = await post("/players", { name: "Ana" });
  const ben = await post("/players", { name: "Ben" });
  const table = {
    ana,
    ben,
    post,
    challenge: () => post("/games", { black: { player: "Ana" }, white: { player: "Ben" } }, ana),
    /** Ana challenges Ben and beats him. Gives the game as it was after each change. */
    async playGame() {
      const states = [await table.challenge()];
      const path = `/games/${states[0].id}`;
      states.push(await post(`${path}/join`, {}, ben));
      for (const [ply, point] of BLACK_WINS.entries())
        states.push(await post(`${path}/moves`, { point }, [ana, ben][ply % 2]));
      return states;
    },
  };
  return table;
}
