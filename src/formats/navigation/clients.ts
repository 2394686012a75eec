import { isbot } from "isbot";
import { LRUCache } from "lru-cache";

/** Testing an agent against the list of robots is slow, and most agents come again and again. */
const verdicts = new LRUCache<string, boolean>({
  max: 10_000,
  memoMethod: (agent) => isbot(agent),
});

/** Real agents are far shorter. */
const MAX_AGENT_LENGTH = 1000;

/** What a request says of a client who is not logged in. Only a number is stored for the visitor. */
export function anonymousClient(
  address: string,
  givenAgent: string,
): { visitor: string | undefined; isRobot: boolean } {
  const agent = givenAgent === "-" ? "" : givenAgent.slice(0, MAX_AGENT_LENGTH);
  const isKnown = (address !== "" && address !== "-") || agent !== "";
  return {
    // Some servers log the client's port, which changes with each connection.
    visitor: isKnown ? `${address.replace(/(?<=^[\d.]+|\]):\d+$/, "")} ${agent}` : undefined,
    isRobot: agent !== "" && verdicts.memo(agent),
  };
}
