// Prints the processor seconds in which the checkout that is named reads a folder, with no database.
const [checkout, folder] = process.argv.slice(2);
const { readFiles } = await import(`${checkout}/dist/importing/read-files.js`);
const before = process.cpuUsage();
await readFiles([folder], { site: "tags.example.org" }, { async write() {}, async endFile() {} });
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1e6);
