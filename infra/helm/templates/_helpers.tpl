{{/* Short enough that "-inventory-service" still fits in a Service's name. */}}
{{- define "stockade.name" -}}
{{ .Release.Name | trunc 45 | trimSuffix "-" }}
{{- end }}

{{- define "stockade.selector" -}}
app.kubernetes.io/name: stockade
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "stockade.labels" -}}
{{ include "stockade.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The next three take (list ROOT SERVICE). */}}
{{- define "stockade.serviceSelector" -}}
{{ include "stockade.selector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "stockade.serviceMetadata" -}}
metadata:
  name: {{ include "stockade.name" (first .) }}-{{ last . }}
  labels:
    {{- include "stockade.labels" (first .) | nindent 4 }}
    app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* A Service cannot be made headless, so those of release 0.1, which ended in "-service", are replaced by others. */}}
{{- define "stockade.host" -}}
{{ include "stockade.name" (first .) }}-{{ last . | replace "-service" "-pods" }}
{{- end }}

{{/* Points the values at the trial's own stores and Secret. */}}
{{- define "stockade.useTrialStores" -}}
{{- if .Values.trial.enabled }}
{{- $name := include "stockade.name" . }}
{{- $secret := printf "%s-trial" $name }}
{{- $_ := set .Values "tokens" (dict "existingSecret" $secret) }}
{{- $_ := set .Values "postgres" (dict "url" (printf "jdbc:postgresql://%s-postgres:5432/stockade" $name)
  "existingSecret" $secret "ordersUsername" "orders" "inventoryUsername" "inventory") }}
{{- $_ := set .Values "redis" (dict "topology" "single" "nodes" (list (printf "%s-redis:6379" $name)) "existingSecret" $secret "tls" false) }}
{{- end }}
{{- end }}
