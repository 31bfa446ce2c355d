# Prometheus rules. docs/runbook.md says what to do about each.
groups:
  - name: streamer
    rules:
      - alert: StreamerNoLiveWorker
        expr: (sum(streamer_ready * streamer_live_output) or vector(0)) == 0
        for: 3m
        labels: {severity: page}
        annotations: {summary: No ready worker publishes to the summaries topic.}
      - alert: StreamerFallingBehind
        expr: sum(streamer_lag and streamer_live_output == 1) > 10000 and sum(deriv(streamer_lag[10m])) >= 0
        for: 10m
        labels: {severity: page}
        annotations: {summary: The backlog of reviews is large and not shrinking.}
      - alert: StreamerRefreshesStuck
        expr: streamer_pending_refreshes > 0 and rate(streamer_refreshes_total[5m]) == 0 and streamer_live_output == 1
        for: 10m
        labels: {severity: page}
        annotations: {summary: Summaries are pending and none is being refreshed.}
      - alert: StreamerRetrying
        expr: increase(streamer_retries_total[15m]) > 5
        labels: {severity: ticket}
        annotations: {summary: A worker keeps redoing work after failed writes.}
      - alert: StreamerDeadLetters
        expr: sum(rate(streamer_dead_letters_total[15m])) > 0.01 * sum(rate(streamer_events_total[15m]))
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: Over 1% of events are refused.}
