"""Sends concurrent requests to a server, for its load test and its benchmark."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from harness import SAMPLES, load_sample_labels

HEALTH_CHECK_INTERVAL_SECONDS = 0.1


def run_load_test(server, client_count, request_count, retry_delay):
    """Posts the sample images while polling /healthz.

    A client that gets status 503 waits `retry_delay` seconds before its next request. Returns a
    Counter of "correct", "wrong" and "refused" requests and of "healthy" and "unhealthy" polls,
    and the server's resident megabytes at each poll.
    """
    samples = [
        ((SAMPLES / name).read_bytes(), label["givens"])
        for name, label in load_sample_labels().items()
    ]
    finished = threading.Event()
    health_counts, resident_megabytes = Counter(), []

    def post_sample(index):
        image, givens = samples[index % len(samples)]
        response = server.post("solve", image)
        if response.status == 503 and response.getheader("Retry-After"):
            finished.wait(retry_delay)
            return "refused"
        if response.status != 200:
            return "wrong"
        actual_givens = [record.get("givens") for record in response.json]
        return "correct" if actual_givens == [givens] else "wrong"

    def poll_health():
        while not finished.is_set():
            is_healthy = server.request("GET", "/healthz").status == 200
            health_counts["healthy" if is_healthy else "unhealthy"] += 1
            resident_megabytes.append(server.get_resident_megabytes())
            finished.wait(HEALTH_CHECK_INTERVAL_SECONDS)

    with ThreadPoolExecutor(client_count + 1) as pool:
        health_poller = pool.submit(poll_health)
        try:
            outcomes = Counter(pool.map(post_sample, range(request_count)))
        finally:
            finished.set()
        health_poller.result()
    return outcomes + health_counts, resident_megabytes
