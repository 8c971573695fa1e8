// Stands between the browser and the service, so that streams can die without a word.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function startRelay(service) {
  const links = [];
  const server = createServer((client) => {
    const upstream = connect(Number(new URL(service.url).port), "127.0.0.1");
    const link = { client, upstream, isStream: false };
    links.push(link);
    client.on("data", (bytes) => (link.isStream ||= /^GET \S+\/events /.test(bytes)));
    client.on("error", () => upstream.destroy());
    upstream.on("error", () => client.destroy());
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const streams = () => links.filter(({ isStream, client }) => isStream && !client.closed);
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    countStreams: () => streams().length,
    silenceStreams() {
      for (const { client, upstream } of streams()) upstream.unpipe(client);
    },
    async remove() {
      for (const { client, upstream } of links) [client, upstream].forEach((end) => end.destroy());
      server.close();
      await service.remove();
    },
  };
}
