// Opens the page in Chromium, and uses it as a person would.
//
// CHROMIUM names the browser if it is not on the PATH. SCREENSHOTS names a folder to save some in.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

import { startService } from "./service.js";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
});
after(() => browser.close());

export const PHONE = {
  viewport: { width: 390, height: 800 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** A new service, and `visit` for a new browser. */
export async function stage(t, ...flags) {
  return stageAt(t, await startService(...flags));
}

/** The same for a service that is running. A script error, a breach of the content policy or a request elsewhere fails the test. */
export function stageAt(t, service) {
  const [contexts, faults] = [[], []];
  t.after(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    await service.remove();
    assert.deepEqual(faults, []);
  });
  async function visit(url = service.url, options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1180, height: 760 },
      ...options,
    });
    contexts.push(context);
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`alert: ${dialog.message()}`));
    page.on(
      "console",
      (line) => /Content.Security.Policy|Trusted/i.test(line.text()) && faults.push(line.text()),
    );
    page.on(
      "request",
      (request) => request.url().includes(service.url) || faults.push(request.url()),
    );
    await page.goto(url);
    await page.locator("#board .frame, dialog[open]").first().waitFor();
    return new Visitor(page);
  }
  return { service, visit };
}

class Visitor {
  constructor(page) {
    this.page = page;
  }

  get gameId() {
    return this.page.url().split("#game=")[1];
  }

  async press(name) {
    const dialog = this.page.locator("dialog[open]");
    const scope = (await dialog.count()) ? dialog : this.page;
    await scope.getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  settle() {
    return this.page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
  }

  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first().waitFor();
  }

  /** Waits until exactly these points have such a mark. */
  async shows(mark, points) {
    const matches = ([mark, points]) => {
      const marked = [...document.querySelectorAll(`#board ${mark}`)].map(
        (each) => each.dataset.point,
      );
      return marked.sort().join(" ") === points.split(" ").sort().join(" ");
    };
    for (let tries = 0; !(await this.page.evaluate(matches, [mark, points])); tries++) {
      assert.ok(tries < 600, `${mark} is never on just ${points}`);
      await this.page.waitForTimeout(50);
    }
  }

  /** Sets the open dialog's fields, by name. */
  async set(fields) {
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`dialog[open] [name="${name}"]`);
      const type = await field.first().evaluate((element) => element.type);
      if (type === "radio") await field.and(this.page.locator(`[value="${value}"]`)).check();
      else if (type === "checkbox") await field.check();
      else if (type === "file") await field.setInputFiles(value);
      else if (type === "select-one") await field.selectOption(value);
      else await field.fill(value);
    }
  }

  async newGame(fields) {
    await this.press("New game");
    await this.set(fields);
    await this.press("Start");
  }

  async register(name) {
    await this.press("Sign in");
    await this.set({ name });
    await this.press("Register");
    const token = await this.page.getByRole("textbox", { name: "Your token" }).inputValue();
    await this.press("Close");
    return token;
  }

  /** Where a point is, going by the coordinates that are drawn around the board. */
  async place(point) {
    const label = (text) =>
      this.page.locator("#board").getByText(text, { exact: true }).first().boundingBox();
    const [column, row] = [await label(point[0]), await label(point.slice(1))];
    return [column.x + column.width / 2, row.y + row.height / 2];
  }

  async play(points) {
    for (const point of points.split(" ")) {
      await this.page.mouse.click(...(await this.place(point)));
      await this.settle();
    }
  }

  async screenshot(name) {
    if (process.env.SCREENSHOTS)
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
