{{- range $name, $_ := .Values.services }}
---
apiVersion: v1
kind: Service
{{ include "stockade.serviceMetadata" (list $ $name) }}
spec:
  selector:
    {{- include "stockade.serviceSelector" (list $ $name) | nindent 4 }}
  ports:
    - { name: http, port: 8080, targetPort: http }
    - { name: management, port: 8081, targetPort: management }
{{- end }}
