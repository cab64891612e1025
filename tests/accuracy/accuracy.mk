.PHONY: accuracy

# RECORD=1 records the scores of this run as the new baseline.
accuracy: $(OUT)/ninesight
	$(PYTHON) tests/accuracy/variant_puzzles.py $< $(DATA)/variants/puzzles
	$(PYTHON) tests/accuracy/constraint_puzzles.py $< $(DATA)/constraints/puzzles/records.jsonl
	$(PYTHON) tests/accuracy/fpuzzles_links.py $< $(DATA)/constraints/puzzles/fpuzzles.jsonl
	$(PYTHON) tests/accuracy/compare.py $< $(DATA) $(if $(RECORD),--record)
