// Puts the styles, the script and the engine into one page, on standard output.
// scripts/build-page.sh builds the engine, and calls this with the stamp of the sources.

import { readdirSync, readFileSync } from "node:fs";
import { buildSync } from "esbuild";

process.chdir(import.meta.dirname);
const libraries = new Set();

function bundle(entry, options = {}) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    absWorkingDir: import.meta.dirname,
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    charset: "utf8",
    target: ["chrome110", "firefox115", "safari16.4"],
    ...options,
  });
  for (const input of Object.keys(metafile.inputs)) {
    if (input.startsWith("node_modules/")) libraries.add(input.split("/")[1]);
  }
  return outputFiles[0].text;
}

function licence(library) {
  const folder = `node_modules/${library}`;
  const file = readdirSync(folder).find((name) => name.startsWith("LICENSE"));
  if (file) return `${library}\n${readFileSync(`${folder}/${file}`, "utf8").replaceAll("--", "-")}`;
  const { license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${library}\n${license} licence, by ${author}\n`;
}

/** Five characters for four bytes, which is a sixteenth less than base 64 takes. `<` is left out,
 * so that nothing can end the script. An xz file is always a whole number of such words. */
function base85(bytes) {
  const text = Buffer.alloc((bytes.length / 4) * 5);
  for (let place = 0; place < text.length; place++) {
    const word = bytes.readUInt32BE(4 * Math.floor(place / 5));
    const code = 35 + (Math.floor(word / 85 ** (4 - (place % 5))) % 85);
    text[place] = code === 60 ? 126 : code;
  }
  return text.toString();
}

const worker = bundle("src/engine/worker.ts", { alias: { engine: "./generated/engine.js" } });
const parts = {
  stamp: process.argv[2],
  style: bundle("src/styles/index.css"),
  script: bundle("src/main.tsx", { define: { WORKER_SOURCE: JSON.stringify(worker) } }),
  engine: base85(readFileSync("generated/engine_bg.wasm.xz")),
  licences: `<!-- The script includes these libraries.\n\n${[...libraries].sort().map(licence).join("\n")}-->`,
};
const template = readFileSync("src/index.html", "utf8");
process.stdout.write(
  template.replace(/(?:\/\*|<!--) (\w+) (?:\*\/|-->)/g, (_, name) => parts[name]),
);
