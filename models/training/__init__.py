"""Builds the datasets of the shipped models, trains them and exports their weights."""
