import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { normalizeTag } from "../../src/folksonomy/normalize-tag.ts";
import { pageOfPath, pagesPrintedAs, pathOfPage } from "../../src/trails/page-paths.ts";
import { checkRoutes, DEFAULT_ROUTES } from "../../src/trails/routes.ts";

describe("the default routes", () => {
  it.each([
    ["/user/Ann", { type: "USER", user: "Ann" }],
    ["/user/Ann/Web/?start=20#top", { type: "USER_TAG", user: "Ann", tag: "web" }],
    ["/tag/a%2Fb", { type: "TAG", tag: "a/b" }],
    ["/tag/c++", { type: "TAG", tag: "c++" }],
    ["/tag/100%", { type: "TAG", tag: "100%" }],
    ["/tag/%2541", { type: "TAG", tag: "%41" }],
    ["/user/%20Ame%CC%81lie", { type: "USER", user: "Amélie" }],
    ["/url/7", { type: "RESOURCE", resource: "7" }],
    ["/bibtex/7", { type: "RESOURCE", resource: "7" }],
    ["/bibtex/7/Ann", { type: "RESOURCE_USER", resource: "7", user: "Ann" }],
  ])("read %s", (path, page) => {
    expect(pageOfPath(DEFAULT_ROUTES, path)).toEqual(page);
  });

  it.each(["", "/", "tag/a", "/tag/", "/tag/%20", "/tag/a/b", "/user//a", "/tag/a%00", "/about"])(
    "find no page at %j",
    (path) => expect(pageOfPath(DEFAULT_ROUTES, path)).toBeUndefined(),
  );

  it("print only a publication under /bibtex", () => {
    const page = { type: "RESOURCE", resource: "http://a.example/" };
    expect(pathOfPage(DEFAULT_ROUTES, page)).toBe("/url/http%3A%2F%2Fa.example%2F");
    expect(pathOfPage(DEFAULT_ROUTES, page, true)).toBe("/bibtex/http%3A%2F%2Fa.example%2F");
  });

  it("read back every path that they print", () => {
    const awkward = fc.constantFrom(".", "..", "a/b", "100%", "c++", "?", "#", "%2f");
    const text = fc.oneof(awkward, fc.string({ unit: "grapheme", minLength: 1 }));
    const tag = text.map(normalizeTag).filter((name) => name !== "");
    const page = fc.record({ type: fc.constant("USER_TAG"), user: tag, tag });
    fc.assert(
      fc.property(page, (key) => {
        expect(pageOfPath(DEFAULT_ROUTES, pathOfPage(DEFAULT_ROUTES, key))).toEqual(key);
      }),
    );
  });
});

describe("a site's own routes", () => {
  const routes = checkRoutes([
    "/*",
    "/:user/:tag",
    "/tags/:tag.html",
    "/u::user",
    "/wiki/:name",
    "/docs/a/*",
  ]);

  it.each([
    ["/tags/web.html", { type: "TAG", tag: "web" }],
    ["/ann/web", { type: "USER_TAG", user: "ann", tag: "web" }],
    ["/u:ann", { type: "USER", user: "ann" }],
    ["/wiki/AC%2FDC", { type: "NAMED", name: "AC/DC" }],
    ["/docs/a/b", { type: "NAMED", name: "/docs/a/b" }],
    ["/", { type: "NAMED", name: "/" }],
  ])("read and print %s by the most specific route", (path, page) => {
    expect(pageOfPath(routes, path)).toEqual(page);
    expect(pathOfPage(routes, page)).toBe(path);
  });

  it("still give a path to pages that they have no route for", () => {
    for (const page of [
      { type: "USER", user: "ann" },
      { type: "NAMED", name: "Zebra" },
    ]) {
      const path = pathOfPage(["/tags/:tag"], page);
      expect(pagesPrintedAs(["/tags/:tag"], path)).toContainEqual(page);
    }
  });

  it.each([
    [["/tags/:tags"], 'Did you mean ":tag"?'],
    [["tags/:tag"], "must be a path"],
    [["/:tag/:resource"], "describes no page type"],
    [["/:tag/*"], "describes no page type"],
    [["/a*/b"], "only as its whole last segment"],
    [["/:user-:tag"], "two placeholders in one segment"],
    [["/a/:tag", "/a/:user"], 'matches the same paths as "/a/:tag"'],
    [[], "1 to 100 routes"],
  ])("are refused for %j", (patterns, message) => {
    expect(() => checkRoutes(patterns)).toThrow(message);
  });
});
