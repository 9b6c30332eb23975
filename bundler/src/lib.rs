//! The `scopelink` command: reads dumps, trains, packs, evaluates and links files.
