// The examples in docs/apps.md that .ci/docs cannot run, as they use no curl.

import { readFile } from "node:fs/promises";

const PAGE = await readFile(new URL("../../docs/apps.md", import.meta.url), "utf8");

/** The page's first block in this language. */
export const example = (language) => PAGE.split(`\`\`\`${language}\n`)[1].split("```")[0];
