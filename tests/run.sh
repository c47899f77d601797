#!/usr/bin/env bash
# Sets up, builds and runs every test. Arguments go to ctest, as in: tests/run.sh -R '^hex\.'
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools/setup.sh --tests
# More tests than processors, since many spend their time waiting for engines or Slurm.
ctest --test-dir build --parallel "$(($(nproc) + 2))" --output-on-failure --no-tests=error "$@"
