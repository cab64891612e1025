# The unit and end-to-end tests.

.PHONY: test unit-tests e2e-tests sanitizer-tests thread-tests

TEST_SOURCES := $(wildcard tests/*/*.c)
UNIT_TESTS := $(patsubst tests/unit/%.c,$(OUT)/unit/%,$(wildcard tests/unit/test_*.c))
UNIT_HELPERS := $(call objects,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))

# TIMES=1 also prints the CPU time of each test.
# The tests already use every core, so threads in NumPy and ImageMagick would only compete.
RUN_TESTS = OPENBLAS_NUM_THREADS=1 MAGICK_THREAD_LIMIT=1 \
	NINESIGHT=$(abspath $(OUT)/ninesight) $(PYTHON) tests/run.py $(if $(TIMES),--times)
E2E_TESTS := $(wildcard tests/e2e/test_*.py)

test: EXTRA_PACKAGES = $(TEST_PACKAGES)
test: packages
	@$(MAKE) --no-print-directory -s $(ALL_CORES) all $(UNIT_TESTS)
	@$(RUN_TESTS) $(UNIT_TESTS) $(E2E_TESTS)

sanitizer-tests:
	@$(MAKE) --no-print-directory FLAVOUR=asan test

$(OUT)/unit/%: $(OUT)/obj/tests/unit/%.o $(UNIT_HELPERS) $(INTERNALS)
	@mkdir -p $(@D)
	$(LINK) $^ -lcmocka $(LIBS) -o $@

$(OUT)/unit/test_allocation: LINK += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

# ONLY=board runs tests/unit/test_board.c only.
unit-tests: $(filter $(OUT)/unit/test_$(or $(ONLY),%),$(UNIT_TESTS))
	@$(RUN_TESTS) $^

# ONLY=drawing runs tests/e2e/test_drawing.py only.
e2e-tests: $(OUT)/ninesight $(OUT)/$(SONAME)
	@$(RUN_TESTS) $(filter tests/e2e/test_$(or $(ONLY),%).py,$(E2E_TESTS))

thread-tests:
	$(MAKE) FLAVOUR=tsan build/tsan/unit/test_api e2e-tests ONLY=threads
	build/tsan/unit/test_api

-include $(patsubst %.o,%.d,$(call objects,$(TEST_SOURCES)))
