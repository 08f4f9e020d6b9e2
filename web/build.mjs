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

/** Two characters for 13 bits, which is a thirteenth less than base 64 takes. `<` is left out, so that
 * nothing can end the script. */
function base91(bytes) {
  const codes = [];
  for (let bit = 0; bit < 8 * bytes.length; bit += 13) {
    const three = [0, 1, 2].reduce(
      (all, it) => all | ((bytes[(bit >> 3) + it] ?? 0) << (8 * it)),
      0,
    );
    const value = (three >> (bit & 7)) & 8191;
    codes.push(35 + (value % 91), 35 + Math.floor(value / 91));
  }
  return Buffer.from(codes).toString().replaceAll("<", "~");
}

const worker = bundle("src/engine/worker.ts", { alias: { engine: "./generated/engine.js" } });
const parts = {
  stamp: process.argv[2],
  style: bundle("src/styles/index.css"),
  script: bundle("src/main.tsx", { define: { WORKER_SOURCE: JSON.stringify(worker) } }),
  engine: base91(readFileSync("generated/engine_bg.wasm.xz")),
  licences: `<!-- The script includes these libraries.\n\n${[...libraries].sort().map(licence).join("\n")}-->`,
};
const template = readFileSync("src/index.html", "utf8");
process.stdout.write(
  template.replace(/(?:\/\*|<!--) (\w+) (?:\*\/|-->)/g, (_, name) => parts[name]),
);
