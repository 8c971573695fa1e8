// One recorded game, and the short ways to act in it.

/** @import { Options, Recorder } from "./recorder.js" */

export class Table {
  /**
   * Creates a game with `POST /games`.
   * @param {Recorder} recorder
   * @param {string} scene
   * @param {object | string} settings
   * @param {Options} [options]
   */
  static async create(recorder, scene, settings, options) {
    return new Table(recorder, scene, await recorder.post("/games", settings, options));
  }

  /**
   * @param {Recorder} recorder
   * @param {string} scene What the game is an example of. A failing test gives this name.
   * @param {{ id: string }} game
   */
  constructor(recorder, scene, game) {
    this.recorder = recorder;
    this.path = `/games/${game.id}`;
    recorder.games[scene] = game.id;
  }

  /**
   * @param {string} route
   * @param {Options} [options]
   * @param {object} [body]
   */
  call(route, options, body = {}) {
    return this.recorder.post(`${this.path}/${route}`, body, options);
  }

  /**
   * Plays each point for the seat that must act, with its token if it has one.
   * @param {string} points
   * @param {Options} [options]
   */
  async play(points, options) {
    for (const point of points.split(" ")) {
      const game = await this.get();
      const placer = [game.black, game.white].find(({ seat }) => seat === game.swap2?.seat);
      const { name, registered } = placer ?? game[game.turn];
      await this.call("moves", { by: registered ? name : undefined, ...options }, { point });
    }
  }

  async get() {
    return (await this.recorder.send({ path: this.path })).answer;
  }
}
