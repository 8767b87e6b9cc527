#!/usr/bin/env bash
# Run Windows' Python on Linux: `windows/wine.sh -m pytest tests/runtime`, or `windows/wine.sh -m saddlepoint games`.
# It needs wine, micromamba and uv. The first run sets everything up in build/windows.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
home=$root/build/windows
packages=$home/python/Lib/site-packages

# Wine's own C runtime lacks functions that NumPy calls. Mono and Gecko are not needed.
export WINEPREFIX=$home/wine WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="
unset PYTHONPATH

if [[ ! $home/ready -nt $root/pyproject.toml ]]; then
    rm -rf "$home"
    micromamba create --quiet --yes --prefix "$home/python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11
    uv pip install --quiet --target "$packages" --python-platform windows --python-version 3.11 \
        --only-binary :all: --no-binary odfpy --requirements "$root/pyproject.toml" --extra test
    printf "Z:%s\n" "$root/src" "$root/windows" >"$packages/saddlepoint.pth"
    wine winecfg -v win10
    touch "$home/ready"
fi

export WINEPATH="Z:$home/python/Library/bin" PYTEST_PLUGINS=wine_skips
exec wine "$home/python/python.exe" "$@"
