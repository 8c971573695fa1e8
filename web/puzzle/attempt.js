// The user's try at a puzzle.

import { getMe } from "../api/players.js";
import { attemptPuzzle, getSolution } from "../api/puzzles.js";
import { marked } from "../board/drawing.js";
import { ensureAccount } from "../session/account.js";
import { account } from "../session/storage.js";
import { Notice, announce } from "../ui/notice.js";
import { sleep } from "../ui/timers.js";
import { Topic } from "../ui/topic.js";
import { COLORS, opposite } from "../words/game.js";

/** @import { Scene } from "../board/board.js" */
/** @import { Stone } from "../board/drawing.js" */
/** @import { Player, Puzzle } from "../types.js" */

/** A reply that came at once would be easy to miss. */
const REPLY_MS = 350;

export class Attempt {
  /** Both sides' moves so far. @type {string[]} */
  line = [];
  /** @type {"open" | "solved" | "wrong" | "revealed"} */
  state = "open";
  /** Where the move that failed is in the line. */
  wrongAt = 0;
  isBusy = false;
  /** The user's record, and their rating before this puzzle. @type {(Player["puzzles"] & { before: number }) | null} */
  record = null;
  notice = new Notice();
  changed = new Topic();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** As they stand after the last right move. */
    this.forbidden = puzzle.forbidden;
  }

  async loadRecord() {
    if (!account()) return;
    const { puzzles } = await getMe();
    this.record = { ...puzzles, before: this.record?.before ?? puzzles.rating };
  }

  /** @returns {Scene} */
  scene() {
    const { size, setup, turn } = this.puzzle;
    const given = COLORS.flatMap((color) => setup[color].map((point) => ({ point, color })));
    /** @type {Stone[]} */
    const played = this.line.map((point, index) => ({
      point,
      color: index % 2 === 0 ? turn : opposite(turn),
      number: this.state === "wrong" && index === this.wrongAt ? undefined : index + 1,
    }));
    const wrong = this.state === "wrong" ? this.line[this.wrongAt] : undefined;
    const isOpen = this.state === "open" && !this.isBusy;
    const forbidden = isOpen ? this.forbidden.map(({ point }) => point) : [];
    return {
      size,
      stones: [...given, ...played],
      marks: [...marked("wrong", wrong), ...marked("forbidden", ...forbidden)],
      next: isOpen ? turn : null,
      isBusy: this.isBusy,
    };
  }

  /** Runs one request at a time, and takes back what it had shown if it fails. @param {() => Promise<void>} task */
  async #run(task) {
    if (this.isBusy) return;
    const { line } = this;
    this.isBusy = true;
    if (!(await this.notice.attempt(task))) this.line = line;
    // The puzzle goes on without the record.
    if (this.state !== "open") await this.loadRecord().catch(() => {});
    this.isBusy = false;
    this.changed.emit();
  }

  /** @param {string} point */
  play(point) {
    if (this.state !== "open") return;
    if (this.scene().stones.some((stone) => stone.point === point)) {
      return this.notice.show(`${point} is taken.`);
    }
    this.#run(async () => {
      this.line = [...this.line, point];
      this.changed.emit();
      await ensureAccount();
      if (!this.record) await this.loadRecord();
      const [{ status, reply, forbidden }] = await Promise.all([
        attemptPuzzle(this.puzzle.id, this.line),
        sleep(REPLY_MS),
      ]);
      this.state = status === "continue" ? "open" : status;
      this.wrongAt = this.line.length - 1;
      if (status === "continue") this.forbidden = forbidden;
      if (!reply) return;
      this.line = [...this.line, reply];
      announce(`${opposite(this.puzzle.turn)} ${reply}.`);
    });
  }

  /** Goes back to before the move that failed. */
  retry() {
    if (this.isBusy) return;
    this.line = this.line.slice(0, this.wrongAt);
    this.state = "open";
    this.notice.show();
    this.changed.emit();
  }

  reveal() {
    this.#run(async () => {
      const { moves } = await getSolution(this.puzzle.id);
      this.state = "revealed";
      announce(moves.join(", "));
      for (let shown = 1; shown <= moves.length; shown++) {
        this.line = moves.slice(0, shown);
        this.changed.emit();
        await sleep(REPLY_MS);
      }
    });
  }
}
