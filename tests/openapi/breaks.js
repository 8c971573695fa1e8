// Finds the changes to an OpenAPI 3.1 document that would break a client of the earlier one.
//
// It follows this API's conventions: clients must expect new routes, fields, errors and enum
// values, and the service refuses a field or a query parameter that it does not know.

import { missing, schemaBreaks } from "./schemas.js";

/**
 * @import { Role } from "./schemas.js"
 * @typedef {Record<string, any>} Part The document, or any object in it.
 */

/**
 * @param {Part} released
 * @param {Part} current
 * @returns {string[]} A line for each break.
 */
export function breaks(released, current) {
  const kept = operations(current);
  return [...operations(released)].flatMap(([route, before]) => {
    const after = kept.get(route);
    if (!after) return [`${route} is gone`];
    return [...operationBreaks(before, after)].map((found) => `${route}: ${found}`);
  });
}

/**
 * Each operation by its method and path, with every `$ref` written out.
 * @param {Part} document
 * @returns {Map<string, Part>}
 */
function operations(document) {
  /** @type {(key: string, value: any) => unknown} */
  function writeOut(_, value) {
    if (!value?.$ref) return value;
    const [, ...names] = String(value.$ref).split("/");
    return names.reduce((parent, name) => parent[name], document);
  }

  /** @type {Record<string, Record<string, Part>>} */
  const paths = JSON.parse(JSON.stringify(document.paths, writeOut));
  const found = new Map();
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      found.set(`${method.toUpperCase()} ${path}`, { security: document.security, ...operation });
    }
  }
  return found;
}

/**
 * @param {Part} released
 * @param {Part} current
 */
function* operationBreaks(released, current) {
  // Generated clients name their methods after it.
  if (current.operationId !== released.operationId) yield "the operationId has changed";
  for (const way of missing(credentials(released), credentials(current))) {
    yield `it can no longer be called with ${way}`;
  }

  yield* schemaBreaks(parameters(released), parameters(current), "request", "parameters");
  if (current.requestBody?.required && !released.requestBody?.required) {
    yield "the body is now required";
  }
  yield* contentBreaks(released.requestBody, current.requestBody, "request", "body");

  for (const [status, before] of Object.entries(released.responses)) {
    const after = current.responses[status];
    if (after) yield* responseBreaks(before, after, status);
    else if (Number(status) < 400) yield `${status} is gone`;
  }
}

/**
 * Each set of credentials that an operation takes.
 * @param {Part} operation
 * @returns {string[]}
 */
function credentials({ security }) {
  /** @type {Part[]} */
  const ways = security?.length ? security : [{}];
  return ways.map((way) => Object.keys(way).join(" and ") || "no credentials");
}

/**
 * An operation's parameters, as the schema of one object.
 * @param {Part} operation
 */
function parameters(operation) {
  /** @type {Part[]} */
  const all = operation.parameters ?? [];
  /** @param {Part} parameter */
  const label = (parameter) => `${parameter.in}.${parameter.name}`;
  return {
    properties: Object.fromEntries(all.map((parameter) => [label(parameter), parameter.schema])),
    required: all.filter((parameter) => parameter.required).map(label),
  };
}

/**
 * @param {Part} released
 * @param {Part} current
 * @param {string} status
 */
function* responseBreaks(released, current, status) {
  const [before, after] = [released, current].map(({ headers }) => Object.keys(headers ?? {}));
  for (const header of missing(before, after)) yield `${status} has lost the header ${header}`;
  yield* contentBreaks(released, current, "answer", status);
}

/**
 * @param {Part | undefined} released
 * @param {Part | undefined} current
 * @param {Role} role
 * @param {string} place
 */
function* contentBreaks(released, current, role, place) {
  for (const [media, before] of Object.entries(released?.content ?? {})) {
    const after = current?.content?.[media];
    if (!after) yield `${place} is no longer ${media}`;
    // The schema of a file or a picture only tells a generator that it is bytes or text.
    else if (media.endsWith("json")) yield* schemaBreaks(before.schema, after.schema, role, place);
  }
}
