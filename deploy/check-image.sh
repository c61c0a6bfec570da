#!/usr/bin/env bash
# Builds the Dockerfile with buildah and runs the image. Needs root on Linux, curl, and port 8000 free.
# It checks the user, the health check, keys from a file, a signed game, odds, the pages and SIGTERM.
# It does not check Docker itself or `--read-only`, and CI does not run it.
# Arguments go to `buildah build`, as in: deploy/check-image.sh --build-arg BASE=my-base
set -euo pipefail
cd "$(dirname "$0")/.."
# No container engine or runtime is needed. The server shares the host's loopback.
export BUILDAH_ISOLATION=chroot
url=http://127.0.0.1:8000 scratch=$(mktemp -d) container='' runner=''

clean_up() {
  [ -z "$runner" ] || kill "$runner" 2>/dev/null || true
  [ -z "$container" ] || buildah rm "$container" >/dev/null
  rm -r "$scratch"
}
trap clean_up EXIT
fail() { echo "FAILED: $1" >&2; exit 1; }
inside() { buildah run --env PORT= --volume "$scratch:/check" "$container" -- "$@"; }

# Only Docker's format keeps the health check.
buildah build --format docker --tag left-center-right:check "$@" .
container=$(buildah from left-center-right:check)
mapfile -t probe < <(buildah inspect --type image \
  --format '{{range slice .Docker.Config.Healthcheck.Test 1}}{{println .}}{{end}}' left-center-right:check | grep .)

chmod 777 "$scratch"
inside left-center-right keygen > "$scratch/keys"
[ "$(inside id -u)" = 10001 ] || fail "it does not run as user 10001"
if inside "${probe[@]}" 2>/dev/null; then fail "the health check passes with no server: is port 8000 in use?"; fi

inside sh -c 'echo $$ > /check/pid; LCR_SECRET_KEYS_FILE=/check/keys exec left-center-right serve' &
runner=$!
curl -fsS --retry 30 --retry-delay 1 --retry-connrefused "$url/healthz" >/dev/null 2>&1 || fail "it does not start"
inside "${probe[@]}" || fail "the health check fails with an empty PORT"

post() { curl -fsS "$url/v1/$1" -H 'Content-Type: application/json' -d "$2"; }
players='[{"name": "Ana"}, {"name": "Ben"}]'
post games "{\"players\": $players, \"sealed\": true, \"receipts\": true, \"dealer_key\": \"$(printf %032d 0)\"}" |
  grep -q public_key || fail "it cannot sign a game"
state='{"version": 1, "rules": {"variant": "classic"}, "pot": 0, "phase": "rolling", "current_seat": 0, "step": 0,
  "players": [{"name": "Ana", "chips": 3}, {"name": "Ben", "chips": 3}]}'
post odds "{\"state\": $state}" | grep -q exact || fail "it cannot work out odds"
for page in / /table.js /verify/ /docs /openapi.json /metrics; do
  curl -fsS -o /dev/null "$url$page" || fail "it does not serve $page"
done

kill "$(cat "$scratch/pid")"
wait "$runner" || fail "it does not stop cleanly on SIGTERM"
echo "The image passed."
