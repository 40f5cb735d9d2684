{{- if .Values.trial.enabled }}
{{- $name := printf "%s-trial" (include "stockade.name" .) }}
{{- $existing := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
apiVersion: v1
kind: Secret
{{ include "stockade.serviceMetadata" (list . "trial") }}
  # Like the volume of PostgreSQL, which knows only the passwords of its first start.
  annotations: { helm.sh/resource-policy: keep }
data:
  {{- range list "operator-token" "token-secret" "internal-token" "postgres-password" "orders-password" "inventory-password" "password" }}
  {{ . }}: {{ get $existing . | default (randAlphaNum 48 | b64enc) | quote }}
  {{- end }}
{{- end }}
