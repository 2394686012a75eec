import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

test("takes the titles of tagged movies, and leaves ratings alone", async () => {
  const { format, posts, resources, skipped } = await read({
    "tags.csv": lines("userId,movieId,tag,timestamp", '2,11,"Funny, sad",1445714994'),
    "movies.csv": lines("movieId,title,genres", '11,"Wave, The (2008)",Drama', "12,Other,Drama"),
    "ratings.csv": lines("userId,movieId,rating,timestamp", "2,11,4.0,964982703"),
    "README.txt": "Summary",
  });
  expect(format).toBe("movielens");
  expect(posts).toEqual([["2", "11", ["funny, sad"], "2015-10-24T19:29:54Z"]]);
  expect(resources).toEqual({ 11: { title: "Wave, The (2008)" } });
  expect(skipped).toEqual(["README.txt", "ratings.csv"]);
});

test("in tags.dat, quotes and colons belong to the tag, which may be blank", async () => {
  const { tags, dropped, resources } = await read({
    "tags.dat": lines(
      '1::5::"never closed::10',
      "1::5::a::b::20",
      "1::6::ends:::30",
      "1::7::::40",
      "2::5:::)::50",
    ),
    "movies.dat": lines("5::Alien: Resurrection (1997)::Horror|Sci-Fi"),
    "ratings.dat": lines("1::5::4.5::10"),
  });
  expect(tags).toEqual(['"never closed', "a::b", "ends:", ":)"]);
  expect(dropped).toEqual({ "no tags": 1 });
  expect(resources).toEqual({ 5: { title: "Alien: Resurrection (1997)" } });
});

test("ratings are never taken for tags", async () => {
  await expect(read(lines("1::5::4.5::10", "1::6::3::20"))).rejects.toThrow("--format");
});
