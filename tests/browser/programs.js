// Finds a browser, as its drivers want a whole path.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
