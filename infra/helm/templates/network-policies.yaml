{{- if .Values.networkPolicy.enabled }}
{{- $callers := dict
  "cart-service" (list "gateway" "order-service")
  "order-service" (list "gateway")
  "inventory-service" (list "gateway" "order-service" "cart-service") }}
{{- range $name, $_ := .Values.services }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "stockade.serviceMetadata" (list $ $name) }}
spec:
  podSelector:
    matchLabels:
      {{- include "stockade.serviceSelector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: http }]
      {{- if eq $name "gateway" }}
      from: {{ toJson $.Values.networkPolicy.gatewayFrom }}
      {{- else }}
      from:
        {{- range get $callers $name }}
        - podSelector:
            matchLabels:
              {{- include "stockade.serviceSelector" (list $ .) | nindent 14 }}
        {{- end }}
      {{- end }}
    {{- /* A rule with an empty list would let everyone in, so none is written. */}}
    {{- with $.Values.networkPolicy.metricsFrom }}
    - ports: [{ port: management }]
      from: {{ toJson . }}
    {{- end }}
{{- end }}
{{- end }}
