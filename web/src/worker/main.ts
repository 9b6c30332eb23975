/** The worker's script: a local engine behind messages. It becomes `worker.js`. */
import { LocalEngine } from "../engine/local.js";
import type { Reply, Request } from "../engine/protocol.js";
import { typedError } from "../error.js";
import { IN_NODE, nodeModule } from "../platform.js";

function serve(port: MessagePort): void {
  const engine = new LocalEngine();
  const reply = (message: Reply) => port.postMessage(message, message.packed ? [message.packed[0].buffer] : []);
  const answer = async (request: Request) => {
    try {
      if ("input" in request) return reply({ packed: engine.link(request.input, request.settings) });
      await engine.open(request.plan, (progress) => reply({ progress }));
      reply({});
    } catch (thrown) {
      const { kind, message } = typedError(thrown);
      reply({ error: [kind, message] });
    }
  };
  port.onmessage = ({ data }: MessageEvent<Request>) => void answer(data);
  reply({});
}

if (IN_NODE) void nodeModule("worker_threads").then(({ parentPort }) => serve(parentPort as unknown as MessagePort));
else serve(self as unknown as MessagePort);
