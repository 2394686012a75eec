import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { tarOf, zipOf } from "../support/archives.ts";

const CSV =
  'user,item,tags,time,title\nu,r,"a,b",13/04/2020 10:15,"x\ny"\nv,r,"[\'c\']",1586816100,z\n';
const columnData = ["user", "item", "tag"].map((name) => ({ name, data: ["a", "b", "a"] }));

/**
 * Short files of every format: its name, the file and its companions, and what `read` gives for them.
 * That last part may be left out where the format has tests of its own.
 */
export const EXAMPLES = [
  ["table", { "a.csv": CSV }],
  ["table", { "a.jsonl": '{"user":"u","item":1,"tags":["a"],"time":"2020-04-13"}\n'.repeat(2) }],
  ["table", { "a.parquet": Buffer.from(parquetWriteBuffer({ columnData })) }],
  ["table", { "a.gz": gzipSync(CSV) }],
  ["table", { "a.zip": zipOf({ "a.csv": CSV }) }],
  ["table", { "a.tar": (await tarOf({ "a.csv": CSV })).subarray(0, 1024) }],
  ["tagrec", { a: '"1";"2";"30";"a,b";""\n'.repeat(2) }],
  ["movielens", { "tags.dat": "1::2::a::30\n".repeat(2), "movies.dat": "2::T::Drama\n" }],
  [
    "hetrec",
    { a: "userID\tartistID\ttagID\tday\tmonth\tyear\n1\t2\t3\t4\t5\t2006\n", "tags.dat": "3\ta\n" },
  ],
  [
    "bibsonomy",
    {
      tas: "1\ta\\\tb\t2\t1\t2008-01-02 03:04:05\n".repeat(2),
      bookmark: "2\th\tu\tt\\\nt\t\\N\t\n",
    },
  ],
  [
    "citeulike",
    { a: "1|u|2004-11-04 02:25:05.5+00|a\n2|u|2004-11-05 00:00:00+00|b\n" },
    {
      posts: [
        ["u", "1", ["a"], "2004-11-04T02:25:05.500Z"],
        ["u", "2", ["b"], "2004-11-05T00:00:00Z"],
      ],
    },
  ],
  ["pints", { a: "2003-01-01 01:00:00\t1\t2\ta\n".repeat(2) }],
  [
    "stack-exchange",
    {
      a: '<posts>\n<row Id="1" PostTypeId="1" OwnerUserId="2" Tags="|a|" Body="&lt;p&gt;x" />\n</posts>',
    },
  ],
  [
    "bookmarks",
    { a: '<DL><DT><H3>f</H3><DL>\n<DT><A HREF="u" ADD_DATE="5" TAGS="a">t</A>\n<DD>n\n</DL></DL>' },
  ],
  [
    "pinboard",
    {
      a: '[{"href":"u","description":"t","time":"2020-04-13T10:15:00Z","shared":"yes","tags":"a b"}]',
    },
  ],
  ["pinboard", { a: '<posts user="u">\n<post href="u" tag="a b" shared="yes" />\n</posts>' }],
  ["bookmarks", { a: '<h1>F</h1><ul>\n<li><a href="u" time_added="5" tags="a">t</a></li></ul>' }],
  ["bibtex", { a: '@string{t = "T"}\n@book{k,\ntitle = t # {\\"u $x$},\nkeywords = {a; b}}\n' }],
  ["table", { a: 'user,item,tags\nu,r,"{a,""b\\x41""}"\nv,r,[c]\n' }],
  ["table", { a: '{"results":[{"url":"u","tag_names":["a"],"date_added":"2020-04-13"}]}' }],
  ["access-log", { a: '{"ts":5,"request":{"client_ip":"::1","method":"GET","uri":"/tag/a"}}\n' }],
  ["access-log", { a: "#Fields: date time cs-uri-stem\n2020-04-13 10:15:00 /tag/a\n" }],
  [
    "access-log",
    {
      a: '::1 - u [01/Jan/2009:12:00:00 +0100] "GET /tag/%C3%A9 HTTP/1.1" 200 5 "http://s.example/tag/%C3%A9" "x"\n'.repeat(
        2,
      ),
    },
  ],
  ["requests", { a: "user,session,time,target,status\nu,s,20,/tag/a,200\nu,s,10,B,200\n" }],
  ["wikispeedia", { a: "0123456789abcdef\t1297054935\t60\tA;%C3%85;<;B\t3\n".repeat(2) }],
  ["trails", { a: "% c\na b\nb a c\n" }],
  ["beliefs", { a: "source,target,weight\n/tag/a,B,0.5\n" }],
  ["clickstream", { a: "other-search\tA\texternal\t90\nA\tB\tlink\t12\n" }],
  ["requests", { a: "source,target,count,step\nA,B,12,1\n" }],
  ["pages", { a: "page,topic,lat,lon\nA,bees,48.2,16.4\n/tag/a,soil,,\n" }],
  ["texts", { "A.txt": "Bees make honey.", "B.txt": "Worms make soil." }],
  ["users", { a: "user,gender,spammer\nu,f,0\nv,m,1\n" }],
];
