import { indexesWhere } from "../../basics/indexes-where.ts";
import { textColumn } from "../../basics/text-column.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Navigation } from "../../trails/navigation.ts";
import { isAboutResource, isAboutTag, NAMED, NONE } from "../../trails/pages.ts";
import { Fingerprint, fingerprintOf } from "../fingerprint.ts";

/** Covers the posts, the requests with their visitors' attributes, listed states and matrices. */
export function navigationFingerprint(folksonomy: Folksonomy, navigation: Navigation): string {
  const { pages, requests, isListed, isSpammer, attributes, matrices } = navigation;
  const { users, tags, resources } = folksonomy.data.vocabulary;
  const fingerprint = new Fingerprint();

  function addText(text: string): void {
    fingerprint.ids(Int32Array.of(0), textColumn([text]));
  }

  function addPages(ids: Int32Array): void {
    const subjects = (isOfKind: (type: number) => boolean): Int32Array =>
      ids.map((page) => (page >= 0 && isOfKind(pages.type[page]) ? pages.subject[page] : NONE));
    fingerprint
      .numbers(ids.map((page) => (page < 0 ? page : pages.type[page])))
      .ids(
        ids.map((page) => (page < 0 ? NONE : pages.owner[page])),
        users.texts,
      )
      .ids(subjects(isAboutTag), tags.texts)
      .ids(subjects(isAboutResource), resources.texts)
      .ids(
        subjects((type) => type === NAMED),
        pages.names.texts,
      );
  }

  addText(fingerprintOf(folksonomy));
  fingerprint.ids(requests.user, users.texts, isSpammer);
  fingerprint.numbers(requests.time).numbers(requests.method).numbers(requests.status);
  addPages(requests.referer);
  addPages(requests.target);
  addPages(indexesWhere(isListed.length, (page) => isListed[page] === 1));
  for (const [name, { values, valueOfUser }] of attributes) {
    addText(name);
    fingerprint.ids(
      requests.user.map((user) => (user === NONE ? NONE : valueOfUser[user])),
      values.texts,
    );
  }
  for (const [name, { source, target, weight }] of matrices) {
    addText(name);
    addPages(source);
    addPages(target);
    fingerprint.numbers(weight);
  }
  return fingerprint.digest();
}
