// Compares two versions of a JSON schema, for the keywords that the OpenAPI document uses.

/**
 * @typedef {Record<string, any>} Schema With each `$ref` written out.
 * @typedef {"request" | "answer"} Role
 */

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];

/**
 * Each way in which `current` breaks a client of `released`.
 * @param {Schema} released
 * @param {Schema} current
 * @param {Role} role
 * @param {string} place
 * @returns {Generator<string>}
 */
export function* schemaBreaks(released, current, role, place) {
  // Whatever the sender may send, the receiver must have a form for.
  const isRequest = role === "request";
  const [sent, understood] = isRequest ? [released, current] : [current, released];
  for (const form of forms(sent)) {
    const attempts = forms(understood)
      .filter((other) => other.type === undefined || other.type === form.type)
      .map((other) => (isRequest ? [form, other] : [other, form]))
      .map(([before, after]) => [...formBreaks(before, after, role, place)]);
    if (attempts.length === 0) {
      yield `${place} ${isRequest ? "may no longer" : "may now"} be ${form.type ?? "of any type"}`;
    } else if (attempts.every((found) => found.length > 0)) {
      yield* attempts[0];
    }
  }
}

/**
 * The alternatives that a schema allows, each with at most one type.
 * @param {Schema} schema
 * @returns {Schema[]}
 */
function forms({ oneOf, anyOf, allOf, ...own }) {
  if (allOf) return forms(allOf.reduce(merge, own));
  /** @type {Schema[] | undefined} */
  const alternatives = oneOf ?? anyOf;
  if (alternatives) return alternatives.flatMap((alternative) => forms(merge(own, alternative)));
  return [own.type].flat().map((type) => ({ ...own, type }));
}

/**
 * @param {Schema} one
 * @param {Schema} other
 */
function merge(one, other) {
  return {
    ...one,
    ...other,
    properties: { ...one.properties, ...other.properties },
    required: [...(one.required ?? []), ...(other.required ?? [])],
    allOf: other.allOf,
  };
}

/**
 * @param {Schema} released
 * @param {Schema} current
 * @param {Role} role
 * @param {string} place
 */
function* formBreaks(released, current, role, place) {
  // A request's unknown fields are refused, so a lost field is a break on either side.
  for (const [name, field] of Object.entries(released.properties ?? {})) {
    const kept = current.properties?.[name];
    if (kept) yield* schemaBreaks(field, kept, role, `${place}.${name}`);
    else yield `${place}.${name} is gone`;
  }
  for (const keyword of ["items", "additionalProperties"]) {
    if (typeof released[keyword] === "object") {
      yield* schemaBreaks(released[keyword], current[keyword] ?? {}, role, `${place}[]`);
    }
  }
  // Clients must expect new enum values, so only a lost one counts.
  for (const value of current.enum ? missing(released.enum, current.enum) : []) {
    yield `${place} has lost the value ${value}`;
  }

  if (role === "request") {
    yield* newDemands(released, current, place);
  } else {
    for (const name of missing(released.required, current.required)) {
      yield `${place}.${name} may now be left out`;
    }
  }
}

/**
 * What a request must now satisfy and did not have to.
 * @param {Schema} released
 * @param {Schema} current
 * @param {string} place
 */
function* newDemands(released, current, place) {
  for (const name of missing(current.required, released.required)) {
    yield `${place}.${name} is now required`;
  }
  for (const bound of LOWER_BOUNDS) {
    if (current[bound] > (released[bound] ?? -Infinity)) yield `${place} has a higher ${bound}`;
  }
  for (const bound of UPPER_BOUNDS) {
    if (current[bound] < (released[bound] ?? Infinity)) yield `${place} has a lower ${bound}`;
  }
  if (current.enum && !released.enum) yield `${place} is now one of a list`;
  if (current.pattern && current.pattern !== released.pattern) yield `${place} has a new pattern`;
}

/**
 * The items of `wanted` that `present` lacks.
 * @param {string[]} [wanted]
 * @param {string[]} [present]
 */
export function missing(wanted = [], present = []) {
  return wanted.filter((item) => !present.includes(item));
}
