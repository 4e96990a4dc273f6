#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cp -r /autograder/source/course /opt/netcourse
bash /opt/netcourse/container/install.sh
