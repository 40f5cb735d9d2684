{{- range $name, $_ := .Values.services }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "stockade.host" (list $ $name) }}
  labels:
    {{- include "stockade.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $name }}
spec:
  {{- if ne $name "gateway" }}
  # Its name gives every pod's address, so callers probe each one, and drop a lost pod long before Kubernetes does.
  clusterIP: None
  {{- end }}
  selector:
    {{- include "stockade.serviceSelector" (list $ $name) | nindent 4 }}
  ports:
    - { name: http, port: 8080, targetPort: http }
    - { name: management, port: 8081, targetPort: management }
{{- end }}
