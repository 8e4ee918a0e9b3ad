// logic-pad-solver-core behind the line protocol. The argument is the package's folder, and a
// request's `puzzle` is already in the form that the package takes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { name, version, main } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const { solveLogicPad } = await import(pathToFileURL(join(folder, main)));
const MARKS = { dark: "#", light: "." };

function answer(puzzle, forced) {
  if (forced === null) return { status: "unsolvable" };
  if (forced.error) return { status: "unsupported" };
  const solution = forced.map((row, y) =>
    row.map((color, x) => (puzzle.tiles[y][x].exists ? (MARKS[color] ?? "?") : "~")).join(""),
  );
  return { status: solution.join("").includes("?") ? "multiple" : "unique", solution };
}

// The first call compiles the WebAssembly, which is no part of solving a puzzle.
const tiles = [[{ exists: true, fixed: false, color: "gray" }]];
solveLogicPad({ width: 1, height: 1, connections: [], tiles, rules: [] }, true);
console.log(JSON.stringify({ version: `${name} ${version} on Node.js ${process.versions.node}` }));

for await (const line of createInterface({ input: process.stdin })) {
  const { puzzle } = JSON.parse(line);
  const start = performance.now();
  const forced = solveLogicPad(puzzle, true);
  const seconds = (performance.now() - start) / 1000;
  console.log(JSON.stringify({ ...answer(puzzle, forced), seconds }));
}
