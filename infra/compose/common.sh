# What up, backup and restore share. They read it from this folder.

fail() {
  echo "${0##*/}: $1" >&2
  exit 1
}

compose=(docker compose)
"${compose[@]}" version >/dev/null 2>&1 || compose=(docker-compose)
"${compose[@]}" version >/dev/null 2>&1 || fail "Docker Compose was not found."
docker info >/dev/null 2>&1 || fail "Docker does not answer. Start it, and check that you may use it."

# Docker would make it root's, and open to everyone.
[[ -d backups ]] || mkdir -m 700 backups
# Containers read these as other users, which a strict umask at checkout would forbid.
chmod -R a+rX containers roles.sql ../prometheus ../grafana

# A container that has had to be restarted will not get healthy by waiting.
await_health() {
  local container health state='{{if .State.Health}}{{.State.Health.Status}}{{else}}{{.State.Status}}{{end}}'
  for container in $("${compose[@]}" ps -q "$@"); do
    while health=$(docker inspect --format "$state {{.RestartCount}} {{.Name}}" "$container") &&
      [[ $health == "starting 0 "* ]]; do
      sleep 1
    done
    [[ $health == healthy* || $health == running* ]] || fail "${health##*/} is not healthy. See: docker logs ${health##*/}"
  done
}
