// The check itself: what it lets through and what it stops, on edits of the real document.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { breaks } from "./breaks.js";

/** @typedef {(parts: ReturnType<typeof partsOf>) => unknown} Edit */

const DOCUMENT = JSON.parse(readFileSync("openapi/openapi.json", "utf8"));

/** @param {import("./breaks.js").Part} document */
function partsOf({ paths, components: { schemas } }) {
  const { get: list, post: create } = paths["/games"];
  return { paths, schemas, list, create, answer: schemas.Game, request: schemas.GameRequest };
}

/** @param {Edit} edit */
function breaksAfter(edit) {
  const edited = structuredClone(DOCUMENT);
  edit(partsOf(edited));
  return breaks(DOCUMENT, edited);
}

const TEXT = { type: "string" };

/** @type {Record<string, Edit>} */
const HARMLESS = {
  "a new route": ({ paths }) => (paths["/new"] = paths["/games"]),
  "a new error": ({ create }) => (create.responses[418] = create.responses[422]),
  "a new query parameter": ({ list }) => list.parameters.unshift({ name: "new", in: "query" }),
  "a new field in a request": ({ request }) => (request.properties.new = TEXT),
  "a new field in every answer": ({ answer }) => {
    answer.properties.new = TEXT;
    answer.required.unshift("new");
  },
  "a new enum value in answers": ({ schemas }) => schemas.Reason.enum.unshift("new"),
  "a new enum value on both sides": ({ schemas }) => schemas.Opening.enum.push("new"),
  "a schema split in two": ({ schemas, answer }) => {
    const { id, ...rest } = answer.properties;
    schemas.Game = { allOf: [{ properties: { id } }, { ...answer, properties: rest }] };
  },
  "a wider range in a request": ({ request }) => request.properties.size.maximum++,
};

/** @type {Record<string, Edit>} */
const BREAKING = {
  "a lost route": ({ paths }) => delete paths["/games"].get,
  "a lost success": ({ create }) => delete create.responses[201],
  "a lost header": ({ create }) => delete create.responses[201].headers,
  "a renamed operation": ({ create }) => (create.operationId = "new"),
  "a body that is now needed": ({ create }) => (create.requestBody.required = true),
  "a token that is now needed": ({ list }) => (list.security = [{ token: [] }]),
  "a lost query parameter": ({ list }) => list.parameters.shift(),
  "a query parameter that is now needed": ({ list }) => (list.parameters[0].required = true),
  "a lost field in a request": ({ request }) => delete request.properties.seed,
  "a lost field deep in a request": ({ schemas }) => delete schemas.SeatRequest.properties.open,
  "a field that is now needed": ({ request }) => (request.required = ["size"]),
  "a narrower range in a request": ({ request }) => request.properties.size.maximum--,
  "a lost enum value in a request": ({ schemas }) => schemas.Rule.enum.pop(),
  "a lost field deep in an answer": ({ schemas }) => delete schemas.Clock.properties.since,
  "a field that answers may now omit": ({ answer }) => answer.required.pop(),
  "a field that may now be null": ({ answer }) => (answer.properties.id.type = ["string", "null"]),
  "a field of another type": ({ answer }) => (answer.properties.rated = TEXT),
};

for (const [change, edit] of Object.entries(HARMLESS)) {
  test(`${change} passes`, () => assert.deepEqual(breaksAfter(edit), []));
}

for (const [change, edit] of Object.entries(BREAKING)) {
  test(`${change} is a break`, () => assert.notDeepEqual(breaksAfter(edit), []));
}
