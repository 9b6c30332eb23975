export const ROUNDS = Number(process.env.ROUNDS ?? 3);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the measurements in turn, round after round, so that a busy spell hits them alike. Gives each one's median. */
export async function medians(measurements, rounds = ROUNDS) {
  const samples = Object.fromEntries(Object.keys(measurements).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(measurements)) samples[name].push(await measure());
  }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)]));
}

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
export const megabytes = (bytes) => `${figure(bytes / 1e6)} MB`;
export const times = (ratio) => `${figure(ratio)} ×`;

/** Prints a Markdown table. */
export function table(title, head, rows) {
  const cells = [head, ...rows].map((row) =>
    row.map((cell) => (typeof cell === "number" ? figure(cell) : (cell ?? ""))),
  );
  const widths = head.map((_, column) => Math.max(3, ...cells.map((row) => row[column]?.length ?? 0)));
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const line = (row) => `| ${widths.map((width, column) => (row[column] ?? "").padEnd(width)).join(" | ")} |`;
  console.log(`\n## ${title}\n\n${cells.map(line).join("\n")}`);
}
