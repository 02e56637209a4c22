#!/bin/sh
# Posts the runs that are new in this project's trace to an OpenTelemetry Collector.
# They wait in SPOOL until all are accepted, so the next run sends what this one could not.
#
#   sh otel-send.sh http://127.0.0.1:4318 SPOOL [more flags for hookmux trace]
set -eu
url=${1:?the URL of the collector} spool=${2:?a file for what is not yet sent}
shift 2

post() {
	while IFS= read -r request; do
		printf '%s' "$request" |
			curl --fail --silent --show-error --output /dev/null --max-time 60 \
				--header 'Content-Type: application/json' --data-binary @- "$url/v1/logs"
	done <"$spool"
	rm "$spool"
}

if [ -e "$spool" ]; then post; fi
hookmux trace --otlp --resume "$@" >"$spool"
post
