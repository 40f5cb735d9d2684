apiVersion: v2
name: stockade
description: Flash-sale checkout that never oversells.
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.25.0-0"
