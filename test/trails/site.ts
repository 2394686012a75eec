import { click } from "./support.ts";

const DAY = 86_400;

/** Small enough to check by hand. "once" is the only tag with a single use. */
export const POSTS = [
  { user: "ann", resource: "r1", tags: ["web", "css"], isPublication: true },
  { user: "ann", resource: "r2", tags: ["web"] },
  { user: "bob", resource: "r1", tags: ["css", "art"] },
  { user: "bob", resource: "r3", tags: ["art", "web"] },
  { user: "cat", resource: "r4", tags: ["once"] },
  { user: "dan", resource: "r2", tags: ["web"] },
  { user: "dan", resource: "r3", tags: ["web"] },
];

/** Seven transitions between five states. */
export const CLICKS = [
  click("ann", "/user/ann", "/user/ann", { time: 0 }),
  click("ann", "/user/ann", "/user/ann/css", { time: 10 }),
  click("ann", "/user/ann/css", "/tag/css", { time: 200 * DAY }),
  click("bob", "/user/ann", "/user/ann/css", { time: 20 }),
  click("bob", "/tag/css", "/url/r1", { time: 30, status: 304 }),
  click("bob", "/bibtex/r1", "/user/bob", { time: 182 * DAY }),
  click("dan", "/user/ann", "/user/ann/css", { time: 40 }),
];

/** One for each filter, in their order. */
export const NON_TRANSITIONS = [
  click("ann", "/tag/web", "/tag/art", { method: "POST", time: 50 }),
  click("ann", "/tag/web", "/tag/art", { status: 404, time: 51 }),
  click(undefined, "/tag/web", "/tag/art", { isRobot: true, time: 51.2 }),
  click("ann", "/tag/web", "/tag/art", { target: "other", isAsset: true, time: 51.5 }),
  click(undefined, "/tag/web", "/tag/art", { time: 52 }),
  click("eve", "/tag/web", "/tag/art", { time: 53 }),
  click("ann", "/tag/web", "/tag/art", { referer: "none", time: 54 }),
  click("ann", "/tag/web", "/tag/art", { referer: "external", time: 55 }),
  click("ann", "/tag/web", "/tag/art", { target: "other", time: 56 }),
  click("ann", "/tag/web", "/user/cat", { time: 57 }),
];

export const NAVIGATION = {
  requests: [...CLICKS, ...NON_TRANSITIONS],
  spammers: ["eve"],
  attributes: {
    gender: new Map([
      ["ann", "Female"],
      ["bob", "m"],
    ]),
    age: new Map([
      ["ann", "31"],
      ["bob", "45"],
    ]),
  },
};

/** Stores the same site as a data set. */
export function writeSite(folkscope, name) {
  const users = Object.entries(NAVIGATION.attributes).flatMap(([attribute, values]) =>
    [...values].map(([user, value]) => ({
      kind: "user",
      name: user,
      attributes: new Map([[attribute, value]]),
    })),
  );
  return folkscope.write(name, [
    ...POSTS,
    { kind: "resource", key: "r1", isPublication: true },
    ...users,
    { kind: "user", name: "eve", attributes: new Map(), isSpammer: true },
    ...NAVIGATION.requests.map((request) => ({ kind: "request", ...request })),
  ]);
}
