// Redraws the page whenever the state changes.

import { byId } from "../dom.js";
import { drawBoard } from "./board.js";
import { drawControls } from "./controls.js";
import { drawHistory } from "./history.js";
import { setUpInput } from "./input.js";
import { drawReview } from "./review.js";
import { drawClocks, drawSeats } from "./seats.js";
import { current, subscribe, update } from "./state.js";

const TICK_MS = 200;

export function setUpView() {
  subscribe((state) => {
    byId("table", HTMLElement).ariaBusy = String(state.busy);
    byId("offline", HTMLElement).hidden = !state.offline;
    for (const draw of [drawBoard, drawSeats, drawControls, drawReview, drawHistory]) draw(state);
  });
  setUpInput();
  addEventListener("accountchange", () => update({}));
  setInterval(() => {
    const game = current()?.game;
    if (game?.clock?.running) drawClocks(game);
  }, TICK_MS);
}
