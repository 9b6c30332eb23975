/** Gives a list that gains a WeakRef to the memory of each instance made on this thread from now on. */
export function watchMemories() {
  const memories = [];
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      // Node's own fetch has an instance too.
      if (instance.exports.linker_link) memories.push(new WeakRef(instance.exports.memory));
      return instance;
    },
  });
  return memories;
}
