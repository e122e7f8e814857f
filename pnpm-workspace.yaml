packages:
  - apps/*
  - packages/*

# esbuild ships its binary as an optional dependency and works without its install script.
ignoredBuiltDependencies:
  - esbuild
