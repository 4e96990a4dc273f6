#!/usr/bin/env bash
# The container's Python. It first closes the folders in which a throwaway user could leave a file.
set -euo pipefail
if [ "$0" != /opt/netcourse/container/python.sh ]; then
  echo "This changes who may write to /tmp, so it runs only in the course's container." >&2
  exit 1
fi
for folder in /tmp /var/tmp /dev/shm /run/lock; do
  [ ! -d $folder ] || chmod 755 $folder
done
export LANG=C.UTF-8 MPLCONFIGDIR=/opt/netcourse/.matplotlib
exec /opt/netcourse/.venv/bin/python -P "$@"
