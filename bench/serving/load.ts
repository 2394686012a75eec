import { once } from "node:events";
import { connect } from "node:net";
import { AS_OWNER } from "../../test/support/processes.ts";
import { timed } from "../support/timing.ts";

export async function requestsPerSecond(origin, nextBody, clients, seconds) {
  const end = performance.now() + seconds * 1000;
  let requests = 0;
  const { seconds: taken } = await timed(() =>
    sendLoad(origin, clients, () => performance.now() < end && ++requests && nextBody()),
  );
  return requests / taken;
}

/**
 * Sends requests on `clients` connections, each the next as soon as it has an answer, until
 * `nextBody` gives none. It writes to bare sockets, as Node's HTTP client costs as much as a lookup.
 */
export async function sendLoad(origin, clients, nextBody) {
  const { host, hostname, port } = new URL(origin);
  const head = `POST /graphql HTTP/1.1\r\nhost: ${host}\r\ncontent-type: application/json\r\nauthorization: ${AS_OWNER.authorization}\r\n`;
  const client = async () => {
    const socket = connect({ host: hostname, port: Number(port), noDelay: true }).setEncoding(
      "latin1",
    );
    const send = () => {
      const body = nextBody();
      if (body) socket.write(`${head}content-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
      else socket.end();
    };
    let received = "";
    socket.on("data", (chunk) => {
      received += chunk;
      const start = received.indexOf("\r\n\r\n") + 4;
      const length = Number(/content-length: (\d+)/i.exec(received)?.[1]);
      if (start < 4 || received.length < start + length) return;
      if (!received.startsWith('{"data":', start)) return socket.destroy(new Error(received));
      received = "";
      send();
    });
    send();
    await once(socket, "close");
  };
  await Promise.all(Array.from({ length: clients }, client));
}
