import { pageOfPath } from "../../../src/trails/page-paths.ts";
import { DEFAULT_ROUTES } from "../../../src/trails/routes.ts";

/** What the mutations mean, on plain lists. A method returns the code of the error it expects. */
export class Model {
  posts = [];
  requests = [];
  users = new Map();
  tags = new Set<string>();
  titles = new Map();

  savePosts({ posts }) {
    for (const { user, resource, tags, postedAt, title } of posts) {
      const time = Date.parse(postedAt);
      const at = this.posts.findIndex((old) => old.user === user && old.resource === resource);
      const ownTitle = (title ?? this.posts[at]?.title) || null;
      const post = {
        user,
        resource,
        time,
        title: ownTitle,
        tags: [...new Set(tags)].map((tag) => [tag, time]),
      };
      this.posts[at < 0 ? this.posts.length : at] = post;
      for (const tag of tags) this.meet({ user, resource, tag });
    }
  }

  editResource({ resource, title }) {
    if (!this.titles.has(resource)) return "NOT_FOUND";
    this.titles.set(resource, title || null);
  }

  deletePost({ user, resource }) {
    this.posts = this.posts.filter((post) => post.user !== user || post.resource !== resource);
  }

  recordRequests({ requests }) {
    for (const { user, requestedAt, referer, target } of requests) {
      const [from, to] = [referer, target].map(
        (path) => pageOfPath(DEFAULT_ROUTES, path) ?? "other",
      );
      const time = Date.parse(requestedAt);
      this.requests.push({ user, time, referer: from, target: to, method: "GET", status: 200 });
      for (const names of [{ user }, from, to]) this.meet(names);
    }
  }

  setUserAttributes({ user, attributes: [{ name, value }], isSpammer }) {
    this.meet({ user });
    const facts = this.users.get(user);
    facts.isSpammer = isSpammer ?? facts.isSpammer;
    if (value) facts.attributes[name] = value;
    else delete facts.attributes[name];
  }

  renameTag({ from, to }) {
    if (from !== to && this.postedTags().includes(to)) return "CONFLICT";
    return this.mergeTags({ tags: [from], into: to });
  }

  mergeTags({ tags, into }) {
    if (!tags.every((tag) => this.tags.has(tag))) return "NOT_FOUND";
    const merged = (tag) => (tags.includes(tag) ? into : tag);
    this.tags = new Set([...this.tags].map(merged));
    for (const page of this.pages()) if (page.tag) page.tag = merged(page.tag);
    for (const post of this.posts) {
      const times = new Map();
      for (const [tag, time] of post.tags) {
        times.set(merged(tag), Math.min(time, times.get(merged(tag)) ?? time));
      }
      post.tags = [...times];
    }
  }

  eraseUser({ user }) {
    if (!this.users.delete(user)) return "NOT_FOUND";
    this.posts = this.posts.filter((post) => post.user !== user);
    this.requests = this.requests.filter((request) => request.user !== user);
    for (const request of this.requests) {
      for (const end of ["referer", "target"])
        if (request[end].user === user) request[end] = "other";
    }
    this.tags = new Set([...this.postedTags(), ...this.pages().flatMap(({ tag }) => tag ?? [])]);
    const used = new Set([...this.posts, ...this.pages()].map(({ resource }) => resource));
    this.titles = new Map([...this.titles].filter(([key]) => used.has(key)));
  }

  /** In the shape that `contentsOf` gives. */
  contents() {
    const noFacts = { url: null, description: null, isPublication: false };
    return {
      posts: this.posts,
      requests: this.requests,
      beliefs: [],
      users: sorted(this.users.keys()).map((name) => ({ name, ...this.users.get(name) })),
      tags: sorted(this.tags).map((name) => ({ name })),
      resources: sorted(this.titles.keys()).map((key) => ({
        key,
        title:
          this.titles.get(key) ??
          this.posts.find((post) => post.resource === key && post.title)?.title ??
          null,
        ...noFacts,
      })),
    };
  }

  private meet(names) {
    const { user, tag, resource } = names;
    if (user && !this.users.has(user)) this.users.set(user, { isSpammer: false, attributes: {} });
    if (tag) this.tags.add(tag);
    if (resource && !this.titles.has(resource)) this.titles.set(resource, null);
  }

  private postedTags() {
    return this.posts.flatMap(({ tags }) => tags.map(([tag]) => tag));
  }

  private pages() {
    return this.requests.flatMap(({ referer, target }) => [referer, target]);
  }
}

const sorted = (names: Iterable<string>) => [...names].sort();
