import assert from "node:assert/strict";
import { test } from "node:test";

import { startUnderPrefix } from "./nginx.js";
import { stageAt } from "./stage.js";

test("two browsers play each other live under a path prefix", async (t) => {
  const { service, visit } = stageAt(t, await startUnderPrefix());
  const ana = await visit();
  await ana.newGame({ opponent: "friend", me: "Ana/1" });
  const link = await ana.page.getByLabel("Link to this game").inputValue();
  assert.equal(link, `${service.url}/#game=${ana.game.id}`);

  const ben = await visit(ana.address);
  await ben.press("Join as white");
  await ana.play("h8");
  await ben.shows(".stone", "h8");
  await ben.press("Ana/1");
  await ben.sees("h1", "Ana/1");
  await ben.sees("#record");
});

test("Swagger UI opens on the core routes, and sends its requests under a path prefix", async (t) => {
  const { service, visit } = stageAt(t, await startUnderPrefix());
  const { page } = await visit();
  await page.getByRole("link", { name: "API", exact: true }).click();
  const create = page.locator('.opblock-post:has([data-path="/games"])');
  await create.locator(".opblock-summary-control").click();
  const operations = await page.locator(".opblock-summary").evaluateAll((summaries) =>
    summaries.map((summary) => {
      const method = summary.querySelector(".opblock-summary-method").textContent;
      return `${method} ${summary.querySelector("[data-path]").dataset.path}`;
    }),
  );
  assert.deepEqual(operations.slice(0, 4), [
    "POST /games",
    "POST /games/{id}/moves",
    "POST /games/{id}/undo",
    "GET /games/{id}",
  ]);
  await create.getByRole("button", { name: "Execute" }).click();

  const shown = create.locator(".live-responses-table .response");
  assert.equal(await shown.locator(".response-col_status").innerText(), "201");
  assert.equal(await create.locator(".request-url pre").innerText(), `${service.url}/games`);
  assert.ok((await shown.innerText()).includes(`location: ${service.url}/games/`));
});
