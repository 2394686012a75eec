import fc from "fast-check";

// Operations with variables in every position, under names and with values that executors disagree on.

const NAMES = [
  "a",
  "b",
  "c",
  "d",
  "e",
  "f",
  "__proto__",
  "constructor",
  "toString",
  "hasOwnProperty",
];
const WOMEN = { attributes: [{ name: "gender", values: ["female"] }] };

/** By type: a literal, which also serves as a default, and values that a client might send. */
const INPUTS = {
  Int: ["2", [1, 10_001, 0, 3, -1, "2"]],
  Boolean: ["true", [true, false]],
  String: ['"ann"', ["ann", "bob", "nobody", "", 7]],
  "[String!]": ['["a"]', [["a", "b"], "b", [], [null]]],
  DateTime: ['"1970-01-01T00:00:02Z"', ["1970-01-01", "never"]],
  UserFilter: [
    '{ namePrefix: "a" }',
    [{}, WOMEN, { not: WOMEN }, { or: { names: "bob" } }, { no: 1 }],
  ],
  Algorithm: ["MP_U", ["MP", "BLL", "NONE"]],
};

/** `$` makes a variable or a literal of a type, and `inside` a selection on another type. */
const FIELDS = {
  Dataset: [
    () => "name",
    () => "__typename",
    ($, inside) => `user(name: ${$("String", true)}) ${inside("User")}`,
    ($, inside) =>
      `users(first: ${$("Int")}, filter: ${$("UserFilter")}) { nodes ${inside("User")} }`,
    ($) => `users(includeUnposted: ${$("Boolean")}) { totalCount }`,
    ($, inside) =>
      `posts(last: ${$("Int")}, filter: { tags: { any: ${$("[String!]")} } }) { nodes ${inside("Post")} }`,
    ($) =>
      `posts(filter: { user: ${$("UserFilter")}, postedAt: { from: ${$("DateTime")} } }) { totalCount }`,
    ($) => `posts(filter: { user: { names: [${$("String", true)}] } }) { totalCount }`,
    ($) =>
      `recommendTags(user: ${$("String")}, first: ${$("Int")}, recommender: { algorithm: ${$("Algorithm", true)} }) { tag { name } }`,
    () => "requests { totalCount }",
  ],
  User: [
    () => "name",
    () => "id",
    () => "attributes { name value }",
    ($) => `tagCloud(first: ${$("Int")}) { count tag { name } }`,
    ($, inside) => `posts(first: ${$("Int")}) { nodes ${inside("Post")} }`,
  ],
  Post: [
    () => "postedAt",
    () => "postedAtIfKnown",
    () => "tags { name }",
    (_, inside) => `user ${inside("User")}`,
  ],
};

/** A query on the data set "d", with several sets of variables for it. */
export const operations = fc.infiniteStream(fc.noBias(fc.nat())).map((numbers) => {
  const below = (count) => numbers.next().value % count;
  const pick = (list) => list[below(list.length)];
  const [freeNames, variables, fragments] = [[...NAMES], [], []];

  function $(type, isRequired = false) {
    if (freeNames.length === 0 || below(3) === 0) return INPUTS[type][0];
    const [name] = freeNames.splice(below(freeNames.length), 1);
    const withDefault = `${type} = ${INPUTS[type][0]}`;
    variables.push({ name, type, declared: pick([withDefault, isRequired ? `${type}!` : type]) });
    return `$${name}`;
  }
  const condition = () =>
    below(4) === 0 ? `@${pick(["skip", "include"])}(if: ${$("Boolean", true)})` : "";

  function selection(type, depth) {
    const parts = Array.from({ length: 1 + below(3) }, () => {
      const alias = below(8) === 0 && freeNames.length > 0 ? freeNames.pop() : `f${aliases++}`;
      const inside = (inner) => (depth < 3 ? selection(inner, depth + 1) : "{ id }");
      const field = `${alias}: ${pick(FIELDS[type])($, inside)}`;
      const wrapping = below(4);
      if (wrapping === 0) return `... ${condition()} { ${field} }`;
      if (wrapping > 1) return field.includes("{") ? field : `${field} ${condition()}`;
      return `...F${fragments.push(`fragment F${fragments.length + 1} on ${type} { ${field} }`)} ${condition()}`;
    });
    return `{ ${parts.join(" ")} }`;
  }
  let aliases = 0;

  const body = selection("Dataset", 0);
  const declared = variables.map(({ name, declared }) => `$${name}: ${declared}`).join(", ");
  const query = `query ${declared && `(${declared})`} { dataset(name: "d") ${body} } ${fragments.join(" ")}`;
  // Servers refuse JSON with the key __proto__, so that variable is only ever left out.
  const given = variables.filter(({ name }) => name !== "__proto__");
  const valuesBy = (choose) =>
    Object.fromEntries(given.map((variable) => [variable.name, choose(INPUTS[variable.type][1])]));
  const odd = (values) =>
    [values[0], values[0], values[0], values[1], pick(values), pick([null, undefined])][below(6)];
  return {
    query,
    usual: valuesBy((values) => values[0]),
    odd: [valuesBy(odd), valuesBy(odd), valuesBy(odd)],
  };
});
