/** spaCy with en_core_web_sm: from the Python on PATH if it has them, else from conda-forge. */
import { execFileSync, spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";

const TOOLS = process.env.SCOPELINK_TOOLS ?? join(homedir(), ".cache/scopelink");
const TRIAL = `
import json, sys, time, en_core_web_sm
job, nlp = json.load(sys.stdin), en_core_web_sm.load()
list(nlp.pipe(job["warmUp"]))
started = time.perf_counter()
for document in nlp.pipe(job["texts"], batch_size=8): document.ents
print((time.perf_counter() - started) * 1000)`;

const works = (python) => spawnSync(python, ["-c", "import en_core_web_sm"]).status === 0;

/** A function that times a job in milliseconds, or undefined if spaCy cannot be had. */
export function findSpacy() {
  const prefix = join(TOOLS, "spacy");
  const install = [
    "create",
    "-qy",
    "-r",
    join(TOOLS, "mamba"),
    "-p",
    prefix,
    "-c",
    "conda-forge",
    "spacy",
    "spacy-model-en_core_web_sm",
  ];
  let python = ["python3", join(prefix, "bin/python")].find(works);
  if (!python && spawnSync("micromamba", install).status === 0) python = join(prefix, "bin/python");
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  return python && ((job) => Number(execFileSync(python, ["-c", TRIAL], { input: JSON.stringify(job), env })));
}
