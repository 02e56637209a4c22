# An OpenTelemetry Collector that takes what otel-send.sh posts, and passes it on
# to the logs backend at the URL in LOGS_ENDPOINT:
#
#   otelcol --config examples/otel-collector.yaml
#
# It listens on this machine only. To serve a team, set COLLECTOR_ADDRESS, and add TLS and authentication.
receivers:
  otlp:
    protocols:
      http:
        endpoint: ${env:COLLECTOR_ADDRESS:-127.0.0.1:4318}

exporters:
  otlp_http:
    endpoint: ${env:LOGS_ENDPOINT}
    # Without a queue, a post succeeds only once the backend has it, so a restart loses nothing.
    sending_queue:
      enabled: false

service:
  pipelines:
    logs:
      receivers: [otlp]
      exporters: [otlp_http]
