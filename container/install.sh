#!/usr/bin/env bash
# As root in a Debian or Ubuntu container: install the course that lies in /opt/netcourse.
set -euo pipefail
umask 022
cd /opt/netcourse

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends ca-certificates libseccomp2 python3 python3-venv
python=/usr/bin/python3
if ! $python -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  apt-get install -y -qq --no-install-recommends python3.11 python3.11-venv
  python=/usr/bin/python3.11
fi

UV_NO_CACHE=1 MPLCONFIGDIR=/opt/netcourse/.matplotlib $python course.py compile
chmod -R a+rX,go-w /opt/netcourse
