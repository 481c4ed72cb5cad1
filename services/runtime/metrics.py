"""What an operator can count. No label names a campaign or a person."""

from prometheus_client import Counter, Gauge, Histogram

TURNS = Counter("kodranni_turns", "Taps and commands, by how they ended.", ["outcome"])
TURN_SECONDS = Histogram("kodranni_turn_seconds", "From a tap or command to its answer.")
CAMPAIGNS_OPEN = Gauge("kodranni_campaigns_open", "Campaigns in memory.")
STREAMS_OPEN = Gauge("kodranni_streams_open", "Pages that are listening for changes.")
CARDS_POSTED = Counter("kodranni_cards_posted", "Public cards posted to chat.", ["platform"])
JOB_FAILURES = Counter("kodranni_job_failures", "Times that a long-running job stopped.", ["name"])
DELIVERY_FAILURES = Counter("kodranni_delivery_failures", "Rounds of delivery that must be tried again.", ["platform"])
