#!/bin/sh
# Runs the GPU check. `./run --help` lists the options.
here=$(cd "$(dirname "$0")" && pwd)
UDFTWIN_CACHE="$here/cache" exec "$here/udftwin" -C "$here" gpu-check run "$@"
