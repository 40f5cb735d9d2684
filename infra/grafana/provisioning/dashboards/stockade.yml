apiVersion: 1
providers:
  - name: stockade
    folder: Stockade
    type: file
    options:
      path: /etc/grafana/dashboards
