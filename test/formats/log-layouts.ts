/** How each server writes one request. All are made on 4 January 2024 at 10:00 UTC. */

const combined = ({ address, user, target, referer, agent }) =>
  `${address} - ${user || "-"} [04/Jan/2024:11:00:00 +0100] "GET ${target} HTTP/1.1" 200 5 "${referer}" "${agent}"`;

const nginx = ({ address, user, target, referer, agent }) =>
  JSON.stringify({
    time_local: "04/Jan/2024:10:00:00 +0000",
    remote_addr: address,
    remote_user: user,
    request: `GET ${target} HTTP/1.1`,
    uri: "/index.php",
    status: "200",
    http_referrer: referer,
    http_user_agent: agent,
  });

const caddy = ({ address, user, target, referer, agent }) => ({
  request: {
    client_ip: address,
    method: "GET",
    host: "site.example",
    uri: target,
    headers: { "User-Agent": [agent], Referer: [referer] },
  },
  user_id: user,
  status: 200,
});

const iis = ({ address, user, target, referer, agent }) => {
  const [path, query = "-"] = target.split("?");
  return `2024-01-04 10:00:00 GET ${path} ${query} ${user || "-"} ${address} ${agent.replaceAll(" ", "+")} ${referer} 200`;
};

const behind = (prefix, write) => ({ write: (request) => prefix + write(request) });

export const LOG_LAYOUTS = {
  combined: { write: combined },
  syslog: behind("Jan  4 10:00:00 web1.lan.example nginx[81]: ", combined),
  "syslog of RFC 5424": behind("<190>1 2024-01-04T10:00:00Z 10.0.0.5 nginx 81 - - ", combined),
  Kubernetes: behind("2024-01-04T10:00:00.1Z stdout F ", combined),
  Compose: behind("\x1b[36mweb-1  |\x1b[0m ", combined),
  "Compose with a virtual host": behind("web-1  | site.example:443 ", combined),
  grep: behind("access.log.1:", combined),
  "Docker's log file": {
    write: (request) =>
      JSON.stringify({ log: `${combined(request)}\n`, stream: "stdout", time: "2024-01-05" }),
  },
  "journald's JSON": {
    write: (request) => JSON.stringify({ _HOSTNAME: "web1", MESSAGE: nginx(request) }),
  },
  "nginx's JSON": { write: nginx },
  "nginx's JSON in Kubernetes": behind("2024-01-05T00:00:00.1Z stdout F ", nginx),
  "nginx's JSON in parts": {
    write: ({ address, user, target, referer }) =>
      JSON.stringify({
        time_iso8601: "2024-01-04T11:00:00+01:00",
        remote_addr: address,
        remote_user: user,
        request_method: "GET",
        request_uri: target,
        status: 200,
        http_referer: referer,
      }),
  },
  "nginx's JSON as Logstash wraps it": {
    write: (request) => `{"@timestamp":"2024-01-04T10:00:00Z","@fields":${nginx(request)}}`,
  },
  Fluentd: {
    write: ({ address, user, target, referer }) =>
      JSON.stringify({
        host: address,
        user,
        method: "GET",
        path: target,
        code: 200,
        referer,
        time: 1704362400,
      }),
  },
  pino: {
    write: ({ address, user, target, referer }) =>
      JSON.stringify({
        time: 1704362400000,
        user,
        req: { method: "GET", url: target, remoteAddress: address, headers: { referer } },
        res: { statusCode: 200 },
      }),
  },
  Caddy: { write: (request) => JSON.stringify({ ts: 1704362400.0, ...caddy(request) }) },
  "Caddy's console": behind(
    "2024/01/04 10:00:00.000\tINFO\thttp.log.access\thandled request\t",
    (request) => JSON.stringify(caddy(request)),
  ),
  Traefik: {
    write: ({ address, user, target, referer, agent }) =>
      JSON.stringify({
        ClientHost: address,
        ClientUsername: user || "-",
        DownstreamStatus: 200,
        RequestHost: "site.example",
        RequestMethod: "GET",
        RequestPath: target,
        StartUTC: "2024-01-04T10:00:00.000000000Z",
        request_Referer: referer,
        "request_User-Agent": agent,
        msg: "",
        time: "2024-01-04T10:00:07Z",
      }),
  },
  IIS: {
    head: [
      "#Software: Microsoft Internet Information Services 10.0",
      "#Fields: date time cs-method cs-uri-stem cs-uri-query cs-username c-ip cs(User-Agent) cs(Referer) sc-status",
    ],
    write: iis,
  },
  "W3C with tabs": {
    head: [
      "#Version: 1.0",
      "#Fields: date time cs-method cs-uri-stem cs-uri-query cs-username c-ip cs(User-Agent) cs(Referer) sc-status",
    ],
    write: (request) => iis(request).replaceAll(" ", "\t"),
  },
};

export function logOf(layout, requests) {
  const { head = [], write } = LOG_LAYOUTS[layout];
  return `${[...head, ...requests.map(write)].join("\n")}\n`;
}
