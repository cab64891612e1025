"""The stages of `make model`. models/training/recipe.py describes what a stage defines."""
