.PHONY: install-tests bare-tests

install-tests: deb
	PYTHON=$(PYTHON) tests/install/check.sh

# It downloads and builds a whole system, which is too slow for CI. SUITE must have the package gcc-16.
SUITE ?= forky
bare-tests:
	$(call install_packages,debootstrap)
	tests/install/bare.sh $(SUITE) $(MIRROR)
