// Uses the page as a person would. Each check waits until it holds, so a slow machine only slows it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { Player } from "./player.js";

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

/** Waits until `read` gives the expected value. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  let actual = await read();
  while (!isDeepStrictEqual(actual, expected) && Date.now() < deadline) {
    await setTimeout(25);
    actual = await read();
  }
  assert.deepEqual(actual, expected);
}

/** Runs in the page. It finds a point by the coordinates that are drawn around the board. */
export function placeOf(point) {
  const labels = [...document.querySelectorAll("#board .coordinate")];
  const box = (text) => labels.find((label) => label.textContent === text).getBoundingClientRect();
  const column = box(point[0]);
  const row = box(point.slice(1));
  return [column.x + column.width / 2, row.y + row.height / 2];
}

export class Visitor {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  get address() {
    return new URL(this.page.url()).hash;
  }

  get game() {
    return { id: this.address.replace("#game=", "") };
  }

  /** Whoever is signed in here. */
  async player() {
    const account = await this.page.evaluate(() => localStorage.getItem("gomoku.account"));
    return new Player(this.url, JSON.parse(account));
  }

  /** Loads the site afresh at an address. */
  async open(address) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(`${this.url}/${address}`);
    await this.settle();
  }

  /** Waits until the page has done what it was asked. */
  settle() {
    return eventually(() => this.page.locator('[aria-busy="true"]').count(), 0);
  }

  control(name, within = "body") {
    const scope = this.page.locator(within);
    const byRole = (role) => scope.getByRole(role, { name, exact: true });
    return byRole("button").or(byRole("link"));
  }

  async press(name, within) {
    await this.control(name, within).click();
    await this.settle();
  }

  /** The second click comes after the first has had its effect, whatever is under the pointer by then. */
  async doubleClick(name) {
    await this.press(name);
    await this.page.mouse.down({ clickCount: 2 });
    await this.page.mouse.up({ clickCount: 2 });
    await this.settle();
  }

  /** The text of the file that a button saves. */
  async download(name, within) {
    const saved = this.page.waitForEvent("download");
    await this.press(name, within);
    return readFile(await (await saved).path(), "utf8");
  }

  /** Follows a link in the header, and waits for its page. */
  async goTo(section, heading) {
    await this.page.locator(`nav [data-section="${section}"]`).click();
    await this.sees("h1", heading);
  }

  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first().waitFor();
  }

  misses(selector, hasText) {
    const shown = this.page.locator(selector, { hasText }).filter({ visible: true });
    return eventually(() => shown.allTextContents(), []);
  }

  /** Waits until the words stand where a screen reader says them as they come. */
  hears(words) {
    return this.sees('[role="status"], [role="alert"], [aria-live]', words);
  }

  /** Waits until exactly these points have such a mark. */
  shows(mark, points) {
    const marked = () =>
      this.page
        .locator(`#board ${mark}`)
        .evaluateAll((marks) => marks.map((each) => each.dataset.point).sort());
    return eventually(marked, points.split(" ").filter(Boolean).sort());
  }

  /** Sets fields by name. */
  async set(fields, within = "dialog") {
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`${within} [name="${name}"]`);
      const type = await field.first().evaluate((element) => element.type);
      if (type === "radio") await field.and(this.page.locator(`[value="${value}"]`)).check();
      else if (type === "checkbox") await field.setChecked(value);
      else if (type === "file") await field.setInputFiles(value);
      else if (type === "select-one") await field.selectOption(value);
      else await field.fill(value);
    }
  }

  async submit(action, fields = {}, within = "dialog") {
    await this.set(fields, within);
    await this.press(action, within);
  }

  async newGame(fields) {
    await this.press("New game");
    await this.submit("Start", fields);
    await this.sees("#history");
  }

  place(point) {
    return this.page.evaluate(placeOf, point);
  }

  /** Does not wait for what comes of it. */
  async click(point) {
    await this.page.mouse.click(...(await this.place(point)));
  }

  async tap(point) {
    await this.page.touchscreen.tap(...(await this.place(point)));
  }

  /** Plays each point, once the board takes a stone. */
  async play(points) {
    for (const point of points.split(" ")) {
      await this.sees("#board.playable");
      await this.click(point);
      await this.settle();
    }
  }

  /** Keeps such requests from the service. `sent` says that one is held, and `release` lets them go. */
  async hold(pattern) {
    const request = {};
    const released = new Promise((resolve) => (request.release = resolve));
    let noteSent;
    request.sent = new Promise((resolve) => (noteSent = resolve));
    await this.page.route(pattern, async (route) => {
      noteSent();
      await released;
      await route.continue();
    });
    return request;
  }

  /** The next such request reaches the service, and its answer is lost. */
  loseAnswer(pattern, times = 1) {
    return this.page.route(pattern, (route) => route.fetch().then(() => route.abort()), { times });
  }
}
