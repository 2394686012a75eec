import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { onTestFinished } from "vitest";

/** A way to a test's database that can be cut, as if the server were down, while others still reach it. */
export async function breakableLink(url) {
  const { pathname, searchParams, username } = new URL(url.replace("@/", "@host/"));
  const socketPath = `${searchParams.get("host")}/.s.PGSQL.${searchParams.get("port")}`;
  const sockets = new Set();
  let isCut = false;
  const relay = createServer((socket) => {
    if (isCut) return void (link.refusals++, socket.resetAndDestroy());
    sockets.add(socket);
    pipeline(socket, connect(socketPath), socket, () => sockets.delete(socket));
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  const link = {
    url: `postgresql://${username}@127.0.0.1:${relay.address().port}${pathname}`,
    refusals: 0,
    cut() {
      isCut = true;
      for (const socket of sockets) socket.resetAndDestroy();
    },
    mend: () => (isCut = false),
  };
  return link;
}
