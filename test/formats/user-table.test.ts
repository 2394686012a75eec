import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

test("keeps every attribute, spells genders out and marks spammers", async () => {
  const { format, records } = await read(
    lines("User,Sex,Spammer,Country", "007,F,0,AT", "7,,yes,"),
  );
  expect(format).toBe("users");
  expect(
    records.map(({ name, attributes, isSpammer }) => [
      name,
      Object.fromEntries(attributes),
      isSpammer,
    ]),
  ).toEqual([
    ["007", { gender: "female", country: "AT" }, false],
    ["7", { gender: null, country: null }, true],
  ]);
});

test("a user with two different rows is an error", async () => {
  await expect(read(lines("user,gender", "a,male", "a,female"))).rejects.toThrow(
    'line 3: the user "a" has an earlier row',
  );
});

test.each([
  lines("user,thing,topic", "a,x,p", "a,y,q"),
  lines("user,thing,topic,time", "a,x,p,1"),
  lines("userId,movieId,rating", "1,2,3"),
])("a table of something else is not taken for one of users: %j", async (table) => {
  await expect(read(table)).rejects.toThrow("--columns");
});

test("the lines of a cell are not taken for rows", async () => {
  const table = lines("user,note", 'a,"x', "same,x", 'y"', 'b,"x', "same,x", 'y"');
  expect((await read(table)).records.map(({ name }) => name)).toEqual(["a", "b"]);
});
