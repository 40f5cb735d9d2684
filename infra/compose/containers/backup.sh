# Runs in the backup container. It dumps the database whenever the newest dump is too old, or with "once", now.
set -euo pipefail
umask 077
[[ $STOCKADE_BACKUP_HOURS =~ ^[1-9][0-9]*$ && $STOCKADE_BACKUP_DAYS =~ ^[1-9][0-9]*$ ]] ||
  { echo "STOCKADE_BACKUP_HOURS and STOCKADE_BACKUP_DAYS must be whole numbers from 1." >&2 && exit 1; }

# A file gets its name once it has been read back whole. Old ones go only when there is a new one.
dump() {
  local name part
  name=stockade-$(date -u +%Y-%m-%dT%H%M%SZ).dump
  part=/backups/$name.$HOSTNAME.part
  if pg_dump --format custom --exclude-schema '*_dry_run' --file "$part" && pg_restore --file /dev/null "$part" &&
    chown "$(stat -c %u:%g /backups)" "$part" && sync "$part" && mv "$part" "/backups/$name"; then
    find /backups -name 'stockade-*.dump*' -mmin "+$((STOCKADE_BACKUP_DAYS * 24 * 60))" -delete
    echo "Wrote infra/compose/backups/$name"
  else
    rm -f "$part"
    return 1
  fi
}

# In bash, since the image has neither curl nor wget. The alert ends 5 minutes after it was last sent.
raise_alert() (
  alert='[{"labels": {"alertname": "StockadeBackupFailed", "severity": "critical"},
    "annotations": {"summary": "The database could not be backed up.", "runbook": "docs/alerts.md#stockadebackupfailed"}}]'
  exec 3<>/dev/tcp/alertmanager/9093 &&
    printf 'POST /api/v2/alerts HTTP/1.0\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s' "${#alert}" "$alert" >&3 &&
    read -r -t 10 _ <&3
)

if [[ ${1:-} == once ]]; then
  dump
  exit
fi
trap exit TERM INT
while true; do
  if [[ -z $(find /backups -name 'stockade-*.dump' -mmin "-$((STOCKADE_BACKUP_HOURS * 60))") ]]; then
    dump || raise_alert || true
  fi
  sleep 120 &
  wait
done
