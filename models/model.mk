# make model DATA=DIR trains every model from a seed. models/README.md describes the method.

.PHONY: model model-tests model-packages training-library

SEED ?= 1
FRACTION ?= 1
STAGES ?=
MODEL_WORK ?= build/model
MODEL_OUT ?= models/weights
MODEL_ENVIRONMENT := build/model-environment
TORCH_PYTHON ?= $(MODEL_ENVIRONMENT)/bin/python
FONT_PACKAGES = $(shell grep -h '^fonts-' models/training/*fonts.txt)
TRAINING_SOURCES := $(wildcard models/native/*.c)
TRAINING_LIBRARY := $(OUT)/libninesight-training.so
# By default, glibc unmaps each large tensor, and the page faults take a quarter of a training step.
MALLOC_TUNABLES := glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000:glibc.malloc.hugetlb=1
RUN_TRAINING = TRAINING_LIBRARY=$(TRAINING_LIBRARY) OPENBLAS_NUM_THREADS=1 \
	GLIBC_TUNABLES=$(MALLOC_TUNABLES) $(TORCH_PYTHON)

model: model-packages $(TRAINING_LIBRARY) $(TORCH_PYTHON)
	$(RUN_TRAINING) -m models.training.pipeline $(STAGES) \
	--data $(DATA) --work $(MODEL_WORK) --output $(MODEL_OUT) --seed $(SEED) --fraction $(FRACTION) \
	--commit "$$(git describe --always --dirty --exclude '*')"

# Runs a few steps of every stage. Each stage fails if its export and PyTorch disagree.
model-tests:
	rm -rf build/model-tests
	$(MAKE) --no-print-directory model FRACTION=0.001 MODEL_WORK=build/model-tests \
	MODEL_OUT=build/model-tests/weights
	$(RUN_TRAINING) -m unittest discover --buffer --start-directory tests/models

model-packages:
	$(call install_packages,$(FONT_PACKAGES))

$(MODEL_ENVIRONMENT)/bin/python: models/environment.yml
	rm -rf $(MODEL_ENVIRONMENT)
	micromamba create --yes --quiet --prefix $(abspath $(MODEL_ENVIRONMENT)) --file $<
	touch $@

# models/native/library.c replaces the two files that embed weights.
training-library: $(TRAINING_LIBRARY)
$(TRAINING_LIBRARY): $(call objects,$(TRAINING_SOURCES) $(filter-out %_weights.c,$(LIBRARY_SOURCES)))
	$(LINK) -shared -Wl,-Bsymbolic,--no-undefined $^ $(LIBS) -o $@

-include $(patsubst %.o,%.d,$(call objects,$(TRAINING_SOURCES)))
