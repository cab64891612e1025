# Compatibility with each release: its ABI, commands, routes, job, Python package and batch state.

.PHONY: release-tests

# ONLY=abi runs tests/release/test_abi.py alone.
release-tests: all
	$(RUN_TESTS) tests/release/test_$(or $(ONLY),*).py
