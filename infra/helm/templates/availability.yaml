{{- range $name, $service := .Values.services }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "stockade.serviceMetadata" (list $ $name) }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "stockade.serviceSelector" (list $ $name) | nindent 6 }}
{{- if $service.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
{{ include "stockade.serviceMetadata" (list $ $name) }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "stockade.name" $ }}-{{ $name }}
  minReplicas: {{ $service.replicas }}
  maxReplicas: {{ max $service.replicas $service.autoscaling.maxReplicas }}
  # A new pod is busy while it warms itself, which must not be taken for a crowd.
  behavior:
    scaleUp: { stabilizationWindowSeconds: 120 }
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ $service.autoscaling.targetCpuPercent }} }
{{- end }}
{{- end }}
