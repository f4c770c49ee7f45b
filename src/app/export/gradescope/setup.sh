#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends g++ make binutils python3 ca-certificates curl xz-utils

# Ubuntu 22.04's own Node is too old. Node 22 and 24 are still supported.
if ! node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2> /dev/null; then
  release=https://nodejs.org/dist/latest-v24.x
  processor=$([ "$(uname -m)" = aarch64 ] && echo arm64 || echo x64)
  cd "$(mktemp -d)"
  curl -fsSL "$release/SHASUMS256.txt" | grep "linux-$processor.tar.xz" > checksum
  archive=$(awk '{ print $2 }' checksum)
  curl -fsSLO "$release/$archive"
  sha256sum --check checksum
  tar -xJf "$archive" -C /usr/local --strip-components=1
fi
