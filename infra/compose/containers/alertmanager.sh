# Runs in Alertmanager's container, which cannot read its settings from the environment. Alerts go by the shop's mail server.
set -eu
umask 077

quoted() {
  printf "'%s'" "$(printf %s "$1" | sed "s/'/''/g")"
}

percent_decoded() {
  printf %s "$1" | LC_ALL=C awk -F % '{
    printf "%s", $1
    for (i = 2; i <= NF; i++) {
      hex = tolower($i)
      printf "%c%s", 16 * index("123456789abcdef", substr(hex, 1, 1)) + index("123456789abcdef", substr(hex, 2, 1)), substr($i, 3)
    }
  }'
}

by_mail() {
  scheme=${STOCKADE_MAIL_URL%%://*}
  server=${STOCKADE_MAIL_URL#*://}
  server=${server%/}
  login=
  case $server in *@*) login=${server%@*} server=${server##*@} ;; esac
  case $scheme://$server in
    *:[0-9] | *:[0-9]*[0-9]) ;;
    smtps:*) server=$server:465 ;;
    *) server=$server:587 ;;
  esac
  echo "    email_configs:"
  echo "      - to: $(quoted "${STOCKADE_ALERT_TO:-$STOCKADE_MAIL_FROM}")"
  echo "        from: $(quoted "$STOCKADE_MAIL_FROM")"
  echo "        smarthost: $(quoted "$server")"
  echo "        send_resolved: true"
  # This means STARTTLS. Port 465 is TLS from the start without being told.
  if [ "$scheme" = smtps ] || [ -z "$login" ]; then echo "        require_tls: false"; fi
  if [ "$scheme" = smtps ] && [ "${server##*:}" != 465 ]; then echo "        force_implicit_tls: true"; fi
  if [ "$login" ]; then
    echo "        auth_username: $(quoted "$(percent_decoded "${login%%:*}")")"
    echo "        auth_password: $(quoted "$(percent_decoded "${login#*:}")")"
  fi
}

{
  echo "route: { receiver: staff, group_by: [alertname], group_wait: 10s, repeat_interval: 4h }"
  echo "receivers:"
  echo "  - name: staff"
  if [ "${STOCKADE_MAIL_URL:-}" ]; then by_mail; else echo "No alert is mailed, since STOCKADE_MAIL_URL is not set." >&2; fi
} >/tmp/alertmanager.yml
exec alertmanager --config.file=/tmp/alertmanager.yml --storage.path=/alertmanager --cluster.listen-address=
