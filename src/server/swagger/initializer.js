// Starts Swagger UI. Its own start-up file takes only JSON settings, and the order needs a function.

/** The operations that a first game needs. They are listed before the others. */
const CORE = ["create_game", "play_move", "undo", "get_game"];

/** @typedef {{ getIn(path: string[]): string }} Operation */

/** @param {Operation} operation */
function rank(operation) {
  const index = CORE.indexOf(operation.getIn(["operation", "operationId"]));
  return index < 0 ? CORE.length : index;
}

const settings = {
  "dom_id": "#swagger-ui",
  "url": "../openapi.json",
  "validatorUrl": "none",
  "deepLinking": true,
  "tryItOutEnabled": true,
  /** @type {(a: Operation, b: Operation) => number} */
  "operationsSorter": (a, b) => rank(a) - rank(b),
};

window.addEventListener("load", () => Reflect.get(window, "SwaggerUIBundle")(settings));
