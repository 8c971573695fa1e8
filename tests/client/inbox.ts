// Reads the events of `GET /me/events`, which a generated client hands over as bytes.

import type { paths } from "../../openapi/schema.js";

type Page = paths["/me/games"]["get"]["responses"][200]["content"]["application/json"];
export type Summary = Page["items"][number];
export type InboxEvent = { type: "game"; game: Summary } | { type: "ready" };

/** Each event, until the service ends the stream. */
export async function* readInbox(body: ReadableStream<BufferSource>): AsyncGenerator<InboxEvent> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const blocks = (unread + part.value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const field = (name: string) => block.match(`(?:^|\n)${name}: ([^\n]*)`)?.[1] ?? "";
      const type = field("event");
      if (type === "game") yield { type, game: JSON.parse(field("data")) };
      if (type === "ready") yield { type };
    }
  }
}
