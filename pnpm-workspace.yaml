packages:
  - apps/*
  - packages/*

# These ship their binaries as optional dependencies and work without their install scripts.
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
