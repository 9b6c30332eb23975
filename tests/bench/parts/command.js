import { COMMAND } from "../../harness/paths.js";
import { inCommand, timeProcess } from "../hosts.js";
import { medians, ROUNDS, table, times } from "../report.js";
import { pieces } from "../texts.js";

/** The command's start-up, and its gain from a second core. */
export async function command() {
  const start = await medians(
    {
      node: () => timeProcess(process.execPath, ["-e", "0"]),
      link: () => timeProcess(COMMAND, ["link"], "Hello from Helsinki."),
    },
    5 * ROUNDS,
  );
  const file = pieces(4000, 20e6).map((text) => ({ text }));
  const { one, two } = await medians({ one: () => inCommand(file, [], 1), two: () => inCommand(file, [], 2) });
  table(
    "The command",
    ["what", "ms", "against", "ms", "ratio"],
    [
      [
        "one sentence, whole process",
        start.link,
        "node -e 0",
        start.node,
        `${times(start.link / start.node)} the time`,
      ],
      ["20 MB of JSON Lines, two threads", two, "one thread", one, `${times(one / two)} the speed`],
    ],
  );
}
