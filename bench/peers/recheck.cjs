// Prints recheck's verdict and time for each /…/ literal on standard input, as a line of JSON.
// With `time`, it reads [literal, text] pairs instead, and prints the seconds that Node takes.

const { readFileSync } = require("node:fs");

function parts(literal) {
  const end = literal.lastIndexOf("/");
  return [literal.slice(1, end), literal.slice(end + 1)];
}

async function main() {
  process.env.RECHECK_BACKEND = "native";
  const { check } = require("recheck");
  await check("warm up", "");
  for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    const began = performance.now();
    let result = {};
    if (process.argv[2] === "time") {
      const [literal, text] = JSON.parse(line);
      new RegExp(...parts(literal)).test(text);
    } else {
      const { status, complexity, attack } = await check(...parts(line));
      result = { status, complexity, text: attack?.string };
    }
    console.log(JSON.stringify({ ...result, seconds: (performance.now() - began) / 1000 }));
  }
  process.exit();
}

main();
