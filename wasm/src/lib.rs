//! The WebAssembly binding of `linker-core`.
