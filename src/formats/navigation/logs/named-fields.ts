import { plainHeader } from "../../tables/roles.ts";
import { hasIpAddress, loggedInUser, splitRequestLine, type LogEntry } from "./log-entry.ts";

/**
 * What nginx, Caddy, Traefik, the W3C format and log collectors call each field, the most reliable
 * name first. Names have no case or punctuation, and a nested key follows its parents' names.
 */
const NAMES = {
  address:
    "requestclientip clientip remoteaddr requestremoteip requestremoteaddr clienthost clientaddr " +
    "cip remoteip remoteaddress remote remotehost sourceip sourceaddress srcip " +
    "httprequestremoteip requestremoteaddress downstreamremoteaddress ip",
  forwardedFor:
    "httpxforwardedfor xforwardedfor requestheadersxforwardedfor requestxforwardedfor " +
    "csxforwardedfor forwardedfor",
  agent:
    "httpuseragent requestheadersuseragent requestuseragent csuseragent useragent " +
    "useragentoriginal httprequestuseragent clientrequestuseragent agent ua",
  user: "remoteuser clientusername csusername userid username user auth",
  time:
    "timeiso8601 timeiso timelocal startutc startlocal starttime edgestarttimestamp timestamp " +
    "ts datetime eventdatetime msec time",
  date: "date",
  method:
    "requestmethod csmethod method httpmethod httprequestmethod httprequestrequestmethod " +
    "clientrequestmethod httpverb verb requesttype",
  host:
    "httphost requesthost requestheadershost clientrequesthost xhostheader cshost vhost " +
    "authority urldomain host serverhost servername",
  requestLine: "request requestline",
  target:
    "requesturi requestpath csuri urloriginal httprequestrequesturl requesturl " +
    "httprequesturi clientrequesturi",
  // A server may have rewritten these, so they count only where there is no request line.
  path: "csuristem uri path url urlpath",
  query: "csuriquery args querystring requestquery query urlquery",
  status:
    "status downstreamstatus scstatus statuscode responsestatus httpstatus " +
    "httpresponsestatuscode httprequeststatus responsecode responsestatuscode " +
    "httpresponsestatus edgeresponsestatus code response",
  size: "bodybytessent size downstreamcontentsize scbytes bytessent bytes",
  referer:
    "httpreferer httpreferrer requestheadersreferer requestreferer csreferer csreferrer referer " +
    "referrer httprequestreferer httprequestreferrer clientrequestreferer",
  /** A collector's wrapper holds the server's own line here. */
  wrapped: "log message textpayload line",
  /** Caddy names the part of itself that wrote a line. */
  logger: "logger",
  /** Rows with sessions are left to the request table, which makes a trail of each session. */
  session: "session sessionid",
};

export type Field = keyof typeof NAMES;

export type Fields = Partial<Record<Field, string>>;

export interface Meaning {
  readonly field: Field;
  /** The place of the field among all fields. */
  readonly index: number;
  /** Of two keys for one field, the one with the lower rank is read. */
  readonly rank: number;
}

const MEANINGS = new Map<string, Meaning>(
  Object.entries(NAMES).flatMap(([field, names], index) =>
    names.split(" ").map((name, rank) => [name, { field: field as Field, index, rank }] as const),
  ),
);

export function meaningOf(name: string): Meaning | undefined {
  return MEANINGS.get(plainHeader(name));
}

/** Whether an object under this name may have a known field in it. */
export function startsKnownName(name: string): boolean {
  const start = plainHeader(name);
  return [...MEANINGS.keys()].some((known) => known.startsWith(start));
}

/** The request that named fields describe, or nothing if they lack its target or its time. */
export function entryOfFields(fields: Fields): LogEntry | undefined {
  const line = fields.requestLine ? splitRequestLine(fields.requestLine) : undefined;
  const path =
    given(fields.target) || line?.target || given(fields.path) || given(fields.requestLine);
  const query = path.includes("?") ? "" : given(fields.query);
  const time = timeOf(fields);
  const method = given(fields.method) || (line?.method ?? "");
  const status = given(fields.status);
  if (!/^(?:[/*]|https?:)/.test(path) || time === "") return undefined;
  if (!/^[A-Z-]{0,20}$/.test(method) || !/^\d{0,3}$/.test(status)) return undefined;
  // Apache and Fluentd call the client the host.
  const isHostTheClient = fields.address === undefined && hasIpAddress(given(fields.host));
  return {
    address: given(isHostTheClient ? fields.host : fields.address),
    forwardedFor: given(fields.forwardedFor),
    agent: given(fields.agent),
    user: loggedInUser(given(fields.user)),
    time,
    method,
    host: isHostTheClient ? "" : given(fields.host),
    target: query ? `${path}?${query.replace(/^\?/, "")}` : path,
    status: status ? +status : undefined,
    size: given(fields.size),
    // Logstash keeps the quotes of the line that it parsed.
    referer: fields.referer?.startsWith('"') ? fields.referer.slice(1, -1) : fields.referer,
  };
}

/** Logs write a dash for a field that has no value. */
function given(value: string | undefined): string {
  return value === undefined || value === "-" ? "" : value;
}

function timeOf({ date, time }: Fields): string {
  const isClockAlone = given(time) === "" || time?.[2] === ":";
  return isClockAlone ? `${given(date)} ${given(time)}`.trim() : given(time);
}
