import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const table = (times, header = "time") =>
  lines(`user;item;tag;${header}`, ...times.map((time) => `u;r;t;${time}`));
const timesOf = async (times, options = {}) => (await read(table(times), options)).times;

test.each([
  "2020-04-13T22:15:00Z",
  "2020-04-13 22:15",
  "2020-04-14T00:15:00+02:00",
  "2020-04-13 17:15:00 -0500",
  "2020/4/13 10:15 PM",
  "13.04.2020 22:15:00",
  "4/13/2020 10:15:00 pm",
  "13 Apr 2020 22:15",
  "April 13, 2020 22:15",
  "Mon, 13 Apr 2020 22:15:00 GMT",
  "20200413221500",
  "1586816100",
  "1586816100.0",
  "1586816100000",
  "1586816100000000",
  "1586816100000000000",
  "1.586816100E+09",
])("%s is read as the same instant", async (time) => {
  expect(await timesOf([time])).toEqual(["2020-04-13T22:15:00Z"]);
});

test("any row settles the order of day and month, however late it comes", async () => {
  const unsettled = Array(20_000).fill("03/04/2020");
  expect((await timesOf([...unsettled, "13/04/2020"]))[0]).toBe("2020-04-03T00:00:00Z");
  expect((await timesOf(["03/04/2020", "04/13/2020"]))[0]).toBe("2020-03-04T00:00:00Z");
  expect(await timesOf(["3/4/20"], { dateOrder: "MDY" })).toEqual(["2020-03-04T00:00:00Z"]);
});

test.each([
  [
    ["03/04/2020"],
    /line 2: the date "03\/04\/2020" could be day\/month or month\/day.*--date-order/,
  ],
  [["13/04/2020", "04/13/2020"], /line 3: .* in the order DMY/],
  [["2021-02-29"], /"2021-02-29" is not a time/],
  [["2020-04-13 24:30"], /is not a time/],
  [["2020-04-13 10:00 CET"], /is not a time/],
  [["1.58682E+09"], /lost its last digits/],
  [["43934.5"], /--time-unit SPREADSHEET_DAYS/],
])("%j is an error that names the cause", async (times, message) => {
  await expect(timesOf(times)).rejects.toThrow(message);
});

test("options give the unit and the zone, whose clock changes are followed", async () => {
  expect(await timesOf(["43934.5"], { timeUnit: "SPREADSHEET_DAYS" })).toEqual([
    "2020-04-13T12:00:00Z",
  ]);
  const local = [
    "2020-03-29 01:30",
    "2020-03-29 03:30",
    "2020-10-25 02:30",
    "2020-10-25 03:30",
    "2020-07-01T12:00Z",
    "60",
  ];
  expect(await timesOf(local, { timeZone: "Europe/Vienna" })).toEqual([
    "2020-03-29T00:30:00Z",
    "2020-03-29T01:30:00Z",
    "2020-10-25T00:30:00Z",
    "2020-10-25T02:30:00Z",
    "2020-07-01T12:00:00Z",
    "1970-01-01T00:01:00Z",
  ]);
  expect(await timesOf(["2020-01-01 00:00"], { timeZone: "-03:30" })).toEqual([
    "2020-01-01T03:30:00Z",
  ]);
});

test("a date and a time of day may stand in two columns", async () => {
  expect((await read(table(["2020-04-13;22:15"], "date;time"))).times).toEqual([
    "2020-04-13T22:15:00Z",
  ]);
});

test("rows with no time are kept and counted", async () => {
  const { times, report } = await read(table(["", "NA", "60"]));
  expect(times).toEqual([undefined, undefined, "1970-01-01T00:01:00Z"]);
  expect(report.files[0].rowsWithoutTime).toBe(2);
});
