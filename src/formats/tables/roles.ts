/** The usual headers for each role, the likeliest first, without case, spaces or punctuation. */
const HEADERS = {
  user: "user userid username uid usr remoteuser csusername login visitor visitorid tagger player account member owner author",
  resource:
    "resource resourceid resourcekey item itemid movieid artistid bookmarkid articleid documentid " +
    "docid bookid photoid trackid videoid productid paperid questionid objectid movie artist " +
    "bookmark article document doc book photo track video product paper object res doi isbn",
  tag: "tag tagname tagvalue tagtext keyword hashtag label tagid",
  tags: "tags taglist tagnames keywords hashtags labels",
  time:
    "timestamp datetime time dateadded timeadded date postedat taggedat createdat created addedat " +
    "added savedat savedon saved creationdate posted ts dt epoch unixtime when",
  title: "title resourcetitle",
  url: "url href link uri resourceurl",
  description: "description abstract excerpt",
  posttitle: "posttitle",
  postdescription: "postdescription",
  publication: "publication ispublication",
  referer:
    "referer referrer httpreferer httpreferrer refererurl referrerurl csreferer source from src prev previous",
  target:
    "target to destination dest dst next curr request requesturi csuristem path page targeturl",
  session: "session sessionid visit visitid trail trailid",
  status: "status statuscode httpstatus scstatus",
  method: "method httpmethod requestmethod csmethod",
  weight: "weight belief probability similarity value",
  count: "count n clicks frequency transitions",
  step: "step",
  linktype: "linktype",
  address: "ip clientip ipaddress remoteaddr remoteip cip",
  agent: "useragent httpuseragent csuseragent",
  anonymousvisitor: "anonymousvisitor",
  robot: "robot isrobot",
  asset: "asset isasset",
  // Its usual headers are also those of other roles, so only a table of pages looks for them.
  page: "",
  latitude: "latitude lat",
  longitude: "longitude lon lng long",
  gender: "gender sex",
  spammer: "spammer isspammer spam spamflag",
  private: "private isprivate",
  shared: "shared public ispublic",
  simulated: "simulated",
  referertype: "referertype sourcetype",
  targettype: "targettype",
};

export type Role = keyof typeof HEADERS;

export const ROLES = Object.keys(HEADERS) as Role[];

export const USUAL_HEADERS: ReadonlyMap<Role, readonly string[]> = new Map(
  ROLES.map((role) => [role, HEADERS[role].split(" ").filter(Boolean)]),
);

/** NULs stay, so that UTF-16 with no byte order mark is not mistaken for a known header. */
export function plainHeader(header: string): string {
  return header.toLowerCase().replace(/[^\p{L}\p{N}\0]/gu, "");
}

/** These are tried if a table has none of a role's usual headers. */
export const HEADER_PATTERNS: Partial<Record<Role, RegExp>> = {
  time: /timestamp|datetime|^date|date$|^time(?!zone)/,
  tag: /^(?:tag|keyword|label)\d{1,3}$/,
};
