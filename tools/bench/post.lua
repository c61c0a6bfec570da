-- POSTs the JSON in $BODY, and ends with a line of JSON: requests, seconds, p99 in ms, failures.
wrk.method = "POST"
wrk.body = os.getenv("BODY")
wrk.headers["Content-Type"] = "application/json"
wrk.headers["Origin"] = "https://app.example"

function done(summary, latency)
  local e = summary.errors
  io.write(string.format("[%d, %f, %f, %d]\n", summary.requests, summary.duration / 1e6,
    latency:percentile(99) / 1e3, e.connect + e.read + e.write + e.status + e.timeout))
end
