// The game on the page, and what the user is doing with it.

import { Notice } from "../ui/notice.js";
import { Topic } from "../ui/topic.js";

/** @import { Stone } from "../board/drawing.js" */
/** @import { Game, Review } from "../types.js" */

export class Store {
  /** The past position on show, or null for the present one. @type {number | null} */
  ply = null;
  /** A stone that has been sent and not yet answered. @type {Stone | null} */
  pending = null;
  /** The command that is under way, other than a move. @type {string | null} */
  doing = null;
  /** @type {string | null} */
  hint = null;
  /** The points that the user has marked, to offer as the fifth stone. @type {string[]} */
  proposed = [];
  isReviewing = false;
  /** @type {Review | null} */
  review = null;
  /** A review's proof, and how many of its stones are out. @type {{ from: number, stones: Stone[], shown: number } | null} */
  line = null;
  /** The return game, if one has been asked for. @type {Game | null} */
  rematch = null;

  /** It is about the game as it stands, so each change of the game clears it. */
  notice = new Notice();
  changed = new Topic();
  /** Gives the game as it was before. @type {Topic<Game>} */
  advanced = new Topic();

  /**
   * @param {Game} game
   * @param {AbortSignal} signal Ends when the user leaves the page.
   */
  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
  }

  /** @param {Partial<Pick<Store, "game" | "ply" | "pending" | "doing" | "hint" | "proposed" | "isReviewing" | "review" | "line" | "rematch">>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.changed.emit();
  }

  /**
   * Takes a game from an answer or an event. They can arrive in any order, so the version decides.
   * @param {Game} game
   */
  receive(game) {
    const before = this.game;
    if (game.version <= before.version) return;
    // An offer changes nothing on the board, so a stone on its way stays in view.
    const isSamePosition =
      game.status === before.status &&
      JSON.stringify([game.moves, game.turn]) === JSON.stringify([before.moves, before.turn]);
    const ply = this.ply !== null && this.ply < game.moves.length ? this.ply : null;
    this.notice.show();
    this.update({
      game,
      ply,
      ...(isSamePosition ? {} : { pending: null, hint: null, proposed: [] }),
    });
    this.advanced.emit(before);
  }

  get shownPly() {
    return this.ply ?? this.game.moves.length;
  }

  /** Shows the position after `ply` moves, or the nearest that there is. @param {number} ply */
  goTo(ply) {
    this.notice.show();
    this.update({ ply: ply < this.game.moves.length ? Math.max(ply, 0) : null, line: null });
  }
}
