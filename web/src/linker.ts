/** The linker that callers hold: checks, cancellation and disposal around an engine. */
import { locate } from "./assets.js";
import { LocalEngine } from "./engine/local.js";
import type { Engine } from "./engine/protocol.js";
import { ScopelinkError, typedError } from "./error.js";
import { checkLinkAllOptions, checkLinkerOptions, checkLinkOptions, checkText, checkTexts } from "./options.js";
import { ResultReader } from "./results.js";
import type { Linker, LinkerOptions, LinkOptions } from "./types.js";
import { RemoteEngine } from "./worker/remote.js";

/** Loads the WebAssembly and a bundle. After that, linking makes no request. */
export async function createLinker(options?: LinkerOptions): Promise<Linker> {
  const checked = checkLinkerOptions(options);
  const { signal, onProgress, entities = [], blocked = [] } = checked;
  const { worker: script, ...files } = await locate(checked);
  signal?.throwIfAborted();
  const engine = (checked.worker !== false && script && (await RemoteEngine.start(script))) || new LocalEngine();
  const calls = new Calls(engine);
  try {
    const plan = { ...files, language: checked.languages?.[0] ?? "en", entities, blocked };
    await calls.run(signal, () => engine.open(plan, (progress) => calls.disposed || onProgress?.(progress)));
  } catch (error) {
    calls.dispose();
    throw error;
  }
  return linkerOf(calls, engine);
}

/** Ends the workers of linkers that were dropped without `dispose`. */
const abandoned = new FinalizationRegistry<Engine>((engine) => engine.close());

function linkerOf(calls: Calls, engine: Engine): Linker {
  abandoned.register(calls, engine);
  const results = async (input: string | string[], { signal, ...settings }: LinkOptions) =>
    new ResultReader(await calls.run(signal, () => engine.link(input, settings)), Boolean(settings.candidates));
  return {
    async link(text, options) {
      return (await results(checkText(text), checkLinkOptions(options))).read(text);
    },
    async linkAll(texts, options) {
      const copy = checkTexts(texts);
      const reader = await results(copy, checkLinkAllOptions(options));
      return copy.map((text) => reader.read(text));
    },
    dispose: () => calls.dispose(),
  };
}

const disposedError = () => new ScopelinkError("disposed", "the linker was disposed");

/** The calls in progress on one engine. */
class Calls {
  disposed = false;
  readonly #rejecters = new Set<(reason: unknown) => void>();
  /** Settles when the engine has done all that it was given. */
  #idle: Promise<unknown> = Promise.resolve();
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  run<Result>(signal: AbortSignal | undefined, work: () => Result | Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.disposed) throw disposedError();
      signal?.throwIfAborted();
      const abort = () => (reject as (reason: unknown) => void)(signal!.reason);
      const begin = async () => {
        try {
          if (!signal?.aborted && !this.disposed) resolve(await work());
        } catch (thrown) {
          reject(typedError(thrown));
        }
        this.#rejecters.delete(reject);
        signal?.removeEventListener("abort", abort);
      };
      this.#rejecters.add(reject);
      signal?.addEventListener("abort", abort);
      // Work that a worker has been sent cannot be called back, so a call that may be aborted waits its turn here.
      this.#idle = signal ? this.#idle.then(begin) : begin();
    });
  }

  dispose(): void {
    this.disposed = true;
    this.#engine.close();
    for (const reject of this.#rejecters) reject(disposedError());
    this.#rejecters.clear();
  }
}
