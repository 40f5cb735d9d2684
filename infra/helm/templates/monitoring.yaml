{{- /* Takes (list ROOT OPTION). */}}
{{- define "stockade.monitoringMetadata" -}}
metadata:
  name: {{ include "stockade.name" (first .) }}-monitoring
  labels:
    {{- include "stockade.labels" (first .) | nindent 4 }}
    {{- with (last .).labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}

{{- with .Values.monitoring }}
{{- if .serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "stockade.monitoringMetadata" (list $ .serviceMonitor) }}
spec:
  # The rules and the dashboards expect each job to be named after its service.
  jobLabel: app.kubernetes.io/component
  selector:
    matchLabels:
      {{- include "stockade.selector" $ | nindent 6 }}
  endpoints:
    - { port: management, path: /actuator/prometheus, interval: {{ .serviceMonitor.interval }} }
{{- end }}
{{- if .rules.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "stockade.monitoringMetadata" (list $ .rules) }}
spec:
  {{- $.Files.Get "files/alerts.yml" | required "files/alerts.yml is missing from the chart" | nindent 2 }}
{{- end }}
{{- if .dashboards.enabled }}
---
apiVersion: v1
kind: ConfigMap
{{ include "stockade.monitoringMetadata" (list $ .dashboards) }}
data:
  {{- range $path, $_ := $.Files.Glob "files/dashboards/*.json" }}
  stockade-{{ base $path }}: {{ $.Files.Get $path | toJson }}
  {{- end }}
{{- end }}
{{- end }}
