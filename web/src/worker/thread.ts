/** Starts `worker.js`, in a browser or in Node. */
import type { Reply, Request, Source } from "../engine/protocol.js";
import { IN_NODE, nodeModule } from "../platform.js";

export interface Thread {
  post(request: Request): void;
  /** Only a busy thread keeps Node's process alive. */
  setBusy(busy: boolean): void;
  end(): void;
}

type Start = (
  script: Source,
  onReply: (reply: Reply) => void,
  onFailure: (cause: unknown) => void,
) => Thread | Promise<Thread>;

const startInNode: Start = async (script, onReply, onFailure) => {
  const { Worker } = await nodeModule("worker_threads");
  // The parent's flags, such as --input-type, are not for this script.
  const worker =
    typeof script === "string"
      ? new Worker(new URL(script), { execArgv: [] })
      : new Worker(new TextDecoder().decode(script), { execArgv: [], eval: true });
  worker.on("message", onReply).on("error", onFailure).on("exit", onFailure);
  return {
    post: (request) => worker.postMessage(request),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
};

const startInBrowser: Start = (script, onReply, onFailure) => {
  const direct = typeof script === "string" && new URL(script).origin === location.origin;
  // A worker's script must be of the page's origin, as a blob is. A classic one starts from file: too.
  const code = typeof script === "string" ? `importScripts(${JSON.stringify(script)})` : (script as BlobPart);
  const url = direct ? script : URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = new Worker(url, { type: direct ? "module" : "classic" });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => onReply(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure(event.message);
  };
  return {
    post: (request) => worker.postMessage(request),
    setBusy() {},
    end() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
};

export const startThread = IN_NODE ? startInNode : startInBrowser;
