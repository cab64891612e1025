# Format, static analysis, warnings and types.

.PHONY: lint lint-format lint-warnings lint-includes lint-scripts lint-python

C_FILES := $(SOURCES) $(TEST_SOURCES) $(shell find models -name "*.c")

lint: lint-format lint-warnings lint-includes lint-scripts lint-python $(C_FILES:%=tidy/%)

lint-format:
	$(CLANG_FORMAT) --dry-run -Werror $(C_FILES) $(shell find include models src tests -name "*.h" -not -path "*/node_modules/*")

lint-warnings: $(call objects,$(C_FILES))
	@$(call refuse_warnings,$^)

tidy/%: build/sonames.h
	$(CLANG_TIDY) --quiet $* -- $(PREPROCESS) $(WARNINGS) 2>/dev/null

lint-includes:
	$(PYTHON) tests/lint/includes.py src

# A script is any file that ends in .sh or that has a shell in its #! line, and the bash completion.
lint-scripts: $(OUT)/manual.bash
	{ git ls-files '*.sh'; git grep -nIE '^#!.*[/ ](ba|da)?sh\b' | sed -n 's/:1:#!.*//p'; } \
	| sort -u | xargs -d '\n' shellcheck
	shellcheck --shell=bash $<

lint-python:
	$(PYTHON) -m flake8
	$(PYTHON) -m mypy --cache-dir build/mypy -p models
	$(PYTHON) -m mypy --cache-dir build/mypy tests/run.py tests/lint/includes.py
	$(PYTHON) -m mypy --cache-dir build/mypy setup.py src/apps/python/ninesight
