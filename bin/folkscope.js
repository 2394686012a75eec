#!/usr/bin/env node
import module from "node:module";

// From Node.js 22 on, compiled code is kept for the next start.
module.enableCompileCache?.();
await import("../dist/bundle/main.js");
