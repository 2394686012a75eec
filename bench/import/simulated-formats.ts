// Simulated posts written in each format: for each file, its head, the text of a post, and its foot.
const iso = (time) => new Date(time * 1000).toISOString();
const sqlTime = (time) => iso(time).slice(0, 19).replace("T", " ");
const number = (name) => /\d+$/.exec(name)[0];
const eachTag = (row) => (post) => post.tags.map((tag) => `${row(post, tag)}\n`).join("");

function logTime(time) {
  const [, day, month, year, clock] = new Date(time * 1000).toUTCString().split(" ");
  return `${day}/${month}/${year}:${clock} +0000`;
}

/** Numbers for names, in the order they are first asked for. */
function numbering() {
  const ids = new Map();
  return { ids, idOf: (name) => ids.get(name) ?? ids.set(name, ids.size + 1).size };
}

export const LINE_FORMATS = {
  TagRec: () => ({
    "posts.txt": {
      row: ({ user, resource, time, tags }) =>
        `"${user}";"${resource}";"${time}";"${tags.join()}";""\n`,
    },
  }),
  CSV: () => ({
    "posts.csv": {
      head: "user,resource,tag,time\n",
      row: eachTag(({ user, resource, time }, tag) => `${user},${resource},${tag},${iso(time)}`),
    },
  }),
  "CSV, all quoted": () => ({
    "posts.csv": {
      head: '"user","resource","tag","time"\n',
      row: eachTag(({ user, resource, time }, tag) => `"${user}","${resource}","${tag}","${time}"`),
    },
  }),
  "JSON Lines": () => ({
    "posts.jsonl": {
      row: eachTag(({ user, resource, time }, tag) =>
        JSON.stringify({ user, resource, tag, time }),
      ),
    },
  }),
  "MovieLens .dat": ({ idOf } = numbering()) => ({
    "tags.dat": {
      row: eachTag(
        ({ user, resource, time }, tag) => `${number(user)}::${idOf(resource)}::${tag}::${time}`,
      ),
    },
  }),
  HetRec: ({ ids, idOf } = numbering()) => ({
    "user_taggedbookmarks-timestamps.dat": {
      head: "userID\tbookmarkID\ttagID\ttimestamp\n",
      row: eachTag(
        ({ user, resource, time }, tag) => `${user}\t${resource}\t${idOf(tag)}\t${time}000`,
      ),
    },
    "tags.dat": {
      head: "id\tvalue\n",
      foot: () => Array.from(ids, ([tag, id]) => `${id}\t${tag}\n`).join(""),
    },
  }),
  BibSonomy: () => ({
    tas: {
      row: eachTag(
        ({ user, index, time }, tag) => `${number(user)}\t${tag}\t${index}\t1\t${sqlTime(time)}`,
      ),
    },
    bookmark: {
      row: ({ index, resource, time }) =>
        `${index}\t${resource}\thttp://example.org/${resource}\tAbout ${resource}\t\\N\t${sqlTime(time)}\n`,
    },
  }),
  CiteULike: () => ({
    current: {
      row: eachTag(
        ({ user, resource, time }, tag) => `${resource}|${user}|${sqlTime(time)}.25+00|${tag}`,
      ),
    },
  }),
  PINTS: () => ({
    delicious: {
      row: eachTag(
        ({ user, resource, time }, tag) => `${sqlTime(time)}\t${user}\t${resource}\t${tag}`,
      ),
    },
  }),
  "Access log": () => ({
    "access.log": {
      row: eachTag(
        ({ user, time }, tag) =>
          `192.0.2.1 - ${user} [${logTime(time)}] "GET /tag/${tag} HTTP/1.1" 200 5120 ` +
          `"https://tags.example.org/user/${user}" "Mozilla/5.0 (X11; Linux x86_64)"`,
      ),
    },
  }),
};

export const OTHER_FORMATS = {
  "Stack Exchange": () => ({
    "Posts.xml": {
      head: "<posts>\n",
      row: ({ user, resource, time, tags }) =>
        `<row Id="${resource}" PostTypeId="1" CreationDate="${iso(time)}" OwnerUserId="${user}" ` +
        `Title="About ${resource}" Body="&lt;p&gt;What is it?&lt;/p&gt;" Tags="|${tags.join("|")}|" />\n`,
      foot: () => "</posts>\n",
    },
  }),
  "Bookmark HTML": () => ({
    "one-user.html": {
      head: "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n",
      row: ({ index, time, tags }) =>
        `<DT><A HREF="http://example.org/${index}" ADD_DATE="${time}" TAGS="${tags.join()}">Page</A>\n`,
      foot: () => "</DL>\n",
    },
  }),
  "Pinboard JSON": () => ({
    "one-user.json": {
      head: "[",
      row: ({ index, time, tags }) =>
        (index > 0 ? ",\n" : "") +
        JSON.stringify({
          href: `http://example.org/${index}`,
          time: iso(time),
          tags: tags.join(" "),
        }),
      foot: () => "]\n",
    },
  }),
};

/** Formats that hold no posts, or that only the comparison of two checkouts times. */
export const FURTHER_FORMATS = {
  "CSV with lists": () => ({
    "posts.csv": {
      head: "user,resource,tags,time\n",
      row: ({ user, resource, time, tags }) =>
        `${user},${resource},"${JSON.stringify(tags).replaceAll('"', '""')}",${time}\n`,
    },
  }),
  "Request table": () => ({
    "requests.csv": {
      head: "user,time,referer,target\n",
      row: eachTag(({ user, time }, tag) => `${user},${time},/user/${user},/tag/${tag}`),
    },
  }),
  Trails: () => ({ "trails.txt": { row: ({ tags }) => `${tags.join(" ")} end\n` } }),
  "Belief matrix": () => ({
    "beliefs.csv": {
      head: "source,target,weight\n",
      row: ({ user, tags }) => `${user},${tags[0]},1\n`,
    },
  }),
  "User table": () => ({
    "users.csv": {
      head: "user,gender,joined\n",
      row: ({ index, time }) => `u${index},f,${time}\n`,
    },
  }),
  "JSON log": () => ({
    "access.log": {
      row: eachTag(({ user, time }, tag) =>
        JSON.stringify({
          time_local: logTime(time),
          remote_addr: "192.0.2.1",
          remote_user: user,
          request_method: "GET",
          request_uri: `/tag/${tag}`,
          status: 200,
          http_referer: `https://tags.example.org/user/${user}`,
        }),
      ),
    },
  }),
};

export function* textOf({ head = "", row = undefined, foot = () => "" }, posts) {
  let [text, index] = [head, 0];
  for (const { user, resource, time, tags } of row ? posts : []) {
    text += row({ user, resource, time, tags, index: index++ });
    if (text.length < 2 ** 20) continue;
    yield text;
    text = "";
  }
  yield text + foot();
}
