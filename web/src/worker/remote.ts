import type { Engine, Packed, Plan, Reply, Request, Settings, Source } from "../engine/protocol.js";
import { type ScopelinkError, typedError } from "../error.js";
import type { Progress } from "../types.js";
import { startThread, type Thread } from "./thread.js";

/** Has a worker run the WebAssembly. */
export class RemoteEngine implements Engine {
  #thread: Thread | undefined;
  /** Who waits for each reply, by the number of the request. */
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #asked = 0;
  #answered = 0;
  #failure: ScopelinkError | undefined;
  #onProgress: ((progress: Progress) => void) | undefined;

  /** Gives undefined where no worker starts: under a policy against it, or with its script out of reach. */
  static async start(script: Source): Promise<RemoteEngine | undefined> {
    const engine = new RemoteEngine();
    const started = engine.#nextReply();
    try {
      engine.#thread = await startThread(
        script,
        (reply) => engine.#receive(reply),
        (cause) => engine.#fail(cause),
      );
    } catch (cause) {
      engine.#fail(cause);
    }
    return (await started).error ? undefined : engine;
  }

  async open(plan: Plan, onProgress: (progress: Progress) => void): Promise<void> {
    this.#onProgress = onProgress;
    await this.#ask({ plan });
    this.#onProgress = undefined;
  }

  async link(input: string | string[], settings: Settings): Promise<Packed> {
    return (await this.#ask({ input, settings })).packed!;
  }

  close(): void {
    this.#thread?.end();
  }

  async #ask(request: Request): Promise<Reply> {
    if (this.#failure) throw this.#failure;
    this.#thread!.post(request);
    this.#thread!.setBusy(true);
    const reply = await this.#nextReply();
    if (reply.error) throw typedError(reply.error);
    return reply;
  }

  #nextReply(): Promise<Reply> {
    return new Promise((resolve) => this.#waiting.set(this.#asked++, resolve));
  }

  #receive(reply: Reply): void {
    if (reply.progress) return this.#onProgress?.(reply.progress);
    this.#waiting.get(this.#answered)?.(reply);
    this.#waiting.delete(this.#answered++);
    if (this.#waiting.size === 0) this.#thread?.setBusy(false);
  }

  #fail(cause: unknown): void {
    const { kind, message } = (this.#failure ??= typedError(cause));
    this.close();
    while (this.#waiting.size > 0) this.#receive({ error: [kind, message] });
  }
}
