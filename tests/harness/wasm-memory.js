/** Gives a list that gains a WeakRef to the memory of each instance made on this thread from now on. */
export function watchMemories() {
  const memories = [];
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      memories.push(new WeakRef(Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory)));
      return instance;
    },
  });
  return memories;
}
