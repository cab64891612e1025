"""The load test: 32 clients send 2,000 photos to `ninesight serve` on loopback."""

import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from server_harness import Server  # noqa: E402
from server_load import run_load_test  # noqa: E402

CLIENT_COUNT, PHOTO_COUNT = 32, 2000
RETRY_AFTER = 1
MAX_MEMORY_GROWTH = 1.15


def main():
    server = Server()
    try:
        outcomes, memory = run_load_test(server, CLIENT_COUNT, PHOTO_COUNT, RETRY_AFTER)
    finally:
        status, _ = server.stop()
    # The first quarter is excluded, because the readers load their models during it.
    quarter = len(memory) // 4
    early, late = (
        statistics.median(part) for part in (memory[quarter : 2 * quarter], memory[-quarter:])
    )
    print(
        f"serve: {CLIENT_COUNT} clients sent {PHOTO_COUNT} photos: {outcomes['correct']} correct, "
        f"{outcomes['refused']} refused with 503, {outcomes['wrong']} wrong"
    )
    print(f"serve: /healthz answered {outcomes['healthy']} times, failed {outcomes['unhealthy']}")
    print(
        f"serve: resident memory {early:.0f} MB in the second quarter, {late:.0f} MB in the last "
        f"({late / early:.2f} times), {max(memory):.0f} MB at most"
    )
    return bool(
        status or outcomes["wrong"] or outcomes["unhealthy"] or late > early * MAX_MEMORY_GROWTH
    )


if __name__ == "__main__":
    sys.exit(main())
