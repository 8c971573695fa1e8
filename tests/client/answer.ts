import type { components } from "../../openapi/schema.js";

type Problem = components["schemas"]["Problem"];

/** The body of an answer that succeeded. A refusal is thrown, with its code as the `cause`. */
export function answer<T>({ data, error }: { data?: T; error?: Problem }): T {
  if (data === undefined) throw new Error(error?.detail, { cause: error?.code });
  return data;
}
