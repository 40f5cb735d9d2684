{{- include "stockade.useTrialStores" . }}
{{- $authorities := dict }}
{{- with .Values.postgres.caSecret }}{{ $_ := set $authorities "postgres" . }}{{ end }}
{{- with .Values.redis.caSecret }}{{ $_ := set $authorities "redis" . }}{{ end }}
{{- range $name, $service := .Values.services }}
{{- $this := list $ $name }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "stockade.serviceMetadata" $this }}
spec:
  {{- if not $service.autoscaling.enabled }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      {{- include "stockade.serviceSelector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "stockade.serviceSelector" $this | nindent 8 }}
      annotations: {{ toJson $.Values.podAnnotations }}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would add variables such as STOCKADE_GATEWAY_PORT, which Spring reads as settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 75
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      nodeSelector: {{ toJson $.Values.nodeSelector }}
      tolerations: {{ toJson $.Values.tolerations }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "stockade.serviceSelector" $this | nindent 14 }}
      containers:
        - name: {{ $name }}
          image: "{{ $.Values.image.prefix }}/{{ $name }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          ports:
            - { name: http, containerPort: 8080 }
            - { name: management, containerPort: 8081 }
          env:
            {{- include "stockade.environment" $this | nindent 12 }}
          resources: {{ toJson $service.resources }}
          startupProbe:
            httpGet: { path: /livez, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          # On the management port, so that a crowd on the main one does not get a working pod killed or taken out.
          livenessProbe:
            httpGet: { path: /actuator/health/liveness, port: management }
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /actuator/health/readiness, port: management }
            periodSeconds: 3
            timeoutSeconds: 3
          lifecycle:
            # Calls keep coming until every node has heard that the pod is leaving. Behind a headless Service, that takes
            # as long as the cluster's DNS keeps an answer, which is usually 30 s.
            preStop:
              exec: { command: [sleep, {{ eq $name "gateway" | ternary "5" "35" | quote }}] }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- range $store, $_ := $authorities }}
            - { name: {{ $store }}-ca, mountPath: /etc/stockade/{{ $store }}, readOnly: true }
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 256Mi }
        {{- range $store, $secret := $authorities }}
        - name: {{ $store }}-ca
          secret:
            secretName: {{ quote $secret }}
            items: [{ key: ca.crt, path: ca.crt }]
        {{- end }}
{{- end }}
