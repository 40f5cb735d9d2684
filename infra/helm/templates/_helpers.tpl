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

{{/* The next two take (list ROOT SERVICE). */}}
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
