{{- if .Values.trial.enabled }}
{{- $name := include "stockade.name" . }}
{{- $secret := printf "%s-trial" $name }}
apiVersion: v1
kind: ConfigMap
{{ include "stockade.serviceMetadata" (list . "postgres") }}
data:
  roles.sql: {{ .Files.Get "files/roles.sql" | required "files/roles.sql is missing from the chart" | toJson }}
{{- range $store, $port := dict "postgres" 5432 "redis" 6379 }}
{{- $this := list $ $store }}
---
apiVersion: v1
kind: Service
{{ include "stockade.serviceMetadata" $this }}
spec:
  selector:
    {{- include "stockade.serviceSelector" $this | nindent 4 }}
  ports: [{ name: {{ $store }}, port: {{ $port }} }]
---
apiVersion: apps/v1
kind: StatefulSet
{{ include "stockade.serviceMetadata" $this }}
spec:
  serviceName: {{ $name }}-{{ $store }}
  selector:
    matchLabels:
      {{- include "stockade.serviceSelector" $this | nindent 6 }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: {{ $.Values.trial.storage | quote }} } }
  template:
    metadata:
      labels:
        {{- include "stockade.serviceSelector" $this | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      # The user of both official images.
      securityContext: { runAsNonRoot: true, runAsUser: 999, runAsGroup: 999, fsGroup: 999, seccompProfile: { type: RuntimeDefault } }
      nodeSelector: {{ toJson $.Values.nodeSelector }}
      tolerations: {{ toJson $.Values.tolerations }}
      containers:
        - name: {{ $store }}
          image: {{ get $.Values.trial (print $store "Image") | quote }}
          ports: [{ name: {{ $store }}, containerPort: {{ $port }} }]
          readinessProbe: { tcpSocket: { port: {{ $store }} }, periodSeconds: 2 }
          resources: { requests: { cpu: 100m, memory: 256Mi } }
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
          {{- if eq $store "redis" }}
          args: [redis-server, --appendonly, "yes", --maxmemory, 256mb, --maxmemory-policy, noeviction, --requirepass, $(REDIS_PASSWORD)]
          env:
            {{- include "stockade.secretVariable" (list "REDIS_PASSWORD" $secret "password") | nindent 12 }}
          volumeMounts: [{ name: data, mountPath: /data }]
          {{- else }}
          env:
            # A folder of its own, since a new volume's root may hold lost+found.
            - { name: PGDATA, value: /data/postgres }
            - { name: POSTGRES_DB, value: stockade }
            {{- range $variable, $key := dict "POSTGRES_PASSWORD" "postgres" "ORDERS_DB_PASSWORD" "orders" "INVENTORY_DB_PASSWORD" "inventory" }}
            {{- include "stockade.secretVariable" (list $variable $secret (print $key "-password")) | nindent 12 }}
            {{- end }}
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: roles, mountPath: /docker-entrypoint-initdb.d }
      volumes:
        - { name: roles, configMap: { name: {{ $name }}-postgres } }
          {{- end }}
{{- if $.Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "stockade.serviceMetadata" $this }}
spec:
  podSelector:
    matchLabels:
      {{- include "stockade.serviceSelector" $this | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              {{- include "stockade.selector" $ | nindent 14 }}
{{- end }}
{{- end }}
{{- end }}
