.PHONY: bench

# ONLY=photos runs tests/bench/bench_photos.py alone.
# ISS=DIRECTORY names the peer of bench_constraint_solver.py, and TDOKU=DIRECTORY and
# BASELINE=PROGRAM those of bench_engine.py. bench_photos.py also uses BASELINE.
bench: EXTRA_PACKAGES = $(TEST_PACKAGES) $(BENCH_PACKAGES)
bench: packages
	$(MAKE) all $(OUT)/run_jobs $(if $(filter interfaces,$(or $(ONLY),interfaces)),package-npm)
	@for bench in tests/bench/bench_$(or $(ONLY),*).py; do echo "== $$bench"; \
	NINESIGHT=$(abspath $(OUT)/ninesight) DATA=$(abspath $(DATA)) $(PYTHON) $$bench || exit; done

$(OUT)/run_jobs: $(call objects,tests/bench/run_jobs.c) $(OUT)/$(SONAME)
	$(LINK) $^ -Wl,-rpath,'$$ORIGIN' -o $@
